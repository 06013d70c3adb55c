import js from "@eslint/js";
import globals from "globals";

/** @type {(...names: string[]) => {globals: Record<string, "writable">}} */
const known = (...names) => ({ globals: Object.fromEntries(names.map((name) => [name, "writable"])) });

const counters = ["__tabor_left", "__tabor_work", "__tabor_depth"];

export default [
  { ignores: ["target", "bindings/web/dist"] },
  js.configs.recommended,
  { files: ["samples/**", "modkit/**"].map((folder) => `${folder}/*.js`), languageOptions: known("Engine", "console") },
  { files: ["bindings/web/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/web/{tests/*,demo/serve}.js", "benches/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/**/*.js"], languageOptions: known("process") },
  {
    files: ["engine/**/*.js"],
    languageOptions: { sourceType: "script", ...known("InternalError", "__tabor_native") },
  },
  { files: ["engine/**/debugging.js"], languageOptions: known("__tabor_host", "__tabor_at", ...counters) },
  { files: ["engine/**/metering.js"], languageOptions: known("__tabor_pow", "__tabor_max_depth", ...counters) },
];
