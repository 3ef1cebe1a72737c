const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["libvlog/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: [".ci/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
