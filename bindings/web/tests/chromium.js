// Opens pages in the `chromium` that is on the path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../demo/serve.js";
import { inProject, packageFolder, scratch } from "./installed.js";

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const served = await serve({ "/tabor-web": packageFolder, "/scratch": scratch });
after(() => browser.close().then(() => served.server.close()));

export const { address } = served;

/** Each engine's title, its name in the demo, and the package that `phaser` stands for. */
export const ENGINES = [
  ["PixiJS", "pixi"],
  ["Phaser 4", "phaser"],
  ["Phaser 3", "phaser", "phaser3"],
];

/** Opens the demo's page. An error, or a warning from Tabor, fails the test. */
export async function open(context, { query = "", runsDemo = false, phaser = "phaser", fakesTime = false } = {}) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => {
    if (line.type() === "error" || line.text().startsWith("Tabor")) {
      faults.push(line.text());
    }
  });
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.route("**/phaser.esm.js", (route) =>
    route.fulfill({ path: inProject(`node_modules/${phaser}/dist/phaser.esm.js`) }),
  );
  if (!runsDemo) {
    await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  }
  if (fakesTime) {
    await page.clock.install({ time: 0 });
  }
  await page.goto(address + query);
  return page;
}
