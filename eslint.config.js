import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "dist", "js/generated"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["js/**/*.ts", "scripts/**/*.ts", "web/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["tests/**/*.ts"], extends: [typescript.configs.recommended] },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.jest } },
);
