import compat from "eslint-plugin-compat";

// The plugin cannot tell what kind of object a method is called on, so it misses these.
const TOO_NEW = [
  ...["checkVisibility", "computedStyleMap", "moveBefore", "startViewTransition"],
  ...["isWellFormed", "toReversed", "toSorted", "toSpliced", "union", "intersection"],
];

export default [
  { ignores: ["static/vendor"] },
  compat.configs["flat/recommended"],
  {
    settings: { lintAllEsApis: true },
    languageOptions: { ecmaVersion: 2022 },
    rules: { "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))] },
  },
];
