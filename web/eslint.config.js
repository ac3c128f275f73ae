import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "lib", "pkg", "target", "test-results"] },
  js.configs.recommended,
  ...ts.configs.strict,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["library/**", "src/**"],
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      // Text from a word list or a link must never become markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
