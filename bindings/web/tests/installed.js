// Installs the package from its tarball in a clean folder, and runs the `tabor` that is on the path.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "tabor-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const run = (command, ...words) => execFileSync(command, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
export const tabor = (...words) => run("tabor", ...words);

writeFileSync(join(scratch, "package.json"), "{}");
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", inProject("bindings/web/dist")).trim());
export const packageFolder = join(scratch, "node_modules/tabor-web");
export const load = (name) => import(pathToFileURL(createRequire(join(scratch, "package.json")).resolve(name)));

export const MUSKETEER = inProject("samples/game/sprites/musketeer.tsp");

let unpackings = 0;

/** Runs `tabor unpack`, and gives a function that reads a frame's picture by its name. */
export function unpack(pack) {
  const folder = join(scratch, `unpacked-${unpackings++}`);
  tabor("unpack", pack, "-o", folder);
  return (name) => PNG.sync.read(readFileSync(join(folder, `${name}.png`)));
}
