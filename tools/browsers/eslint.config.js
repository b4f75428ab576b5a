import baseline from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";

// Neither plugin can tell what kind of object a method is called on, so they miss these.
const TOO_NEW = ["checkVisibility", "computedStyleMap", "moveBefore", "startViewTransition"];

// Every browser on the list has these, or we ask whether it does.
const SAFE = ["abortsignal-timeout", "print", "share", "user-activation", "vibration"];

export default [
  { ignores: ["static/vendor"] },
  compat.configs["flat/recommended"],
  // Its data lacks the newest additions, so these are judged by the year of Safari 16.
  {
    plugins: { "baseline-js": baseline },
    rules: {
      "baseline-js/use-baseline": [
        "error",
        { available: 2022, includeWebApis: true, includeJsBuiltins: true, ignoreFeatures: SAFE },
      ],
      "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))],
    },
  },
];
