// For each line of input, decodes the given frames of a pack with the web package, and prints the seconds that it took.

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { openPack } from "../../bindings/web/dist/index.js";

const [path, list] = process.argv.slice(2);
const pack = await openPack(readFile(path));
/** @type {number[]} */
const frames = JSON.parse(list);
const options = { into: new Uint8Array(pack.maxFrameBytes) };

createInterface({ input: process.stdin }).on("line", () => {
  const start = performance.now();
  for (const frame of frames) {
    pack.decode(frame, options);
  }
  console.log((performance.now() - start) / 1000);
});
