/* A browser that lacks one of these only does without it. */
const HARMLESS = [
  ...["", ".syntax", ".inherits", ".initial-value"].map((part) => `at-rules.property${part}`),
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.color-scheme.only_light",
  "properties.font-variant-emoji",
  "properties.forced-color-adjust",
  // Its corners are square.
  "properties.outline",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-range-thumb",
  "selectors.-webkit-slider-thumb",
  // Only inside `:is()`, which passes over what it does not know. See static/common/popovers.js.
  "selectors.popover-open",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS } }],
    // The plugin does not know of these.
    "max-nesting-depth": 0,
    "function-disallowed-list": ["light-dark"],
    // Biome's own rule would forbid a fallback.
    "declaration-block-no-duplicate-properties": [true, { ignoreProperties: ["content"] }],
  },
};
