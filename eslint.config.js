import js from "@eslint/js";

/** @type {(...names: string[]) => {globals: Record<string, "writable">}} */
const known = (...names) => ({ globals: Object.fromEntries(names.map((name) => [name, "writable"])) });

const counters = ["__tabor_left", "__tabor_work", "__tabor_depth"];

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["samples/**", "modkit/**"].map((folder) => `${folder}/*.js`), languageOptions: known("Engine", "console") },
  { files: ["tests/**/*.js"], languageOptions: known("process") },
  {
    files: ["engine/**/*.js"],
    languageOptions: { sourceType: "script", ...known("InternalError", "__tabor_native") },
  },
  { files: ["engine/**/debugging.js"], languageOptions: known("__tabor_host", "__tabor_at", ...counters) },
  { files: ["engine/**/metering.js"], languageOptions: known("__tabor_pow", "__tabor_max_depth", ...counters) },
];
