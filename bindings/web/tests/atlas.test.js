// Plays an atlas in each engine, with nothing but the snippets in docs/atlases.md.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ENGINES, open } from "./chromium.js";
import { inProject, scratch, tabor } from "./installed.js";
import { BACKGROUND, CELL, FEET, TEAM, reference } from "./screen.js";

tabor("pack", inProject("samples/art/musketeer"), "-o", "musketeer.tsp");
const { musketeer, plain, difference } = await reference(join(scratch, "musketeer.tsp"));

/** The fake clock draws this often, in milliseconds. */
const TICK = 16;

const manual = readFileSync(inProject("docs/atlases.md"), "utf8");
const [pixiSnippet, phaserSnippet] = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
const fire = musketeer.animations.find(({ name }) => name === "fire").directions.find(({ name }) => name === "se");

/** Writes the atlas and the engine's snippet into a folder. Gives the number of pages, and the atlas's frames. */
function exportAtlas(folder, engine, flags) {
  const format = engine === "pixi" ? "hash" : "phaser";
  const words = [inProject("samples/art/musketeer"), "--format", format, "-o", `${folder}/musketeer.png`, ...flags];
  const { pages, files } = JSON.parse(tabor("atlas", ...words, "--json"));
  writeFileSync(join(scratch, folder, "snippet.js"), engine === "pixi" ? pixiSnippet : phaserSnippet);
  const frames = files
    .filter((file) => file.endsWith(".json") && !file.endsWith(".anims.json"))
    .map((file) => JSON.parse(readFileSync(join(scratch, file), "utf8")))
    .flatMap(({ frames, textures }) =>
      textures
        ? textures.flatMap(({ frames }, page) => frames.map((frame) => [frame.filename, { ...frame, page }]))
        : Object.entries(frames).map(([name, frame]) => [name, { ...frame, page: frames }]),
    );
  return { pages: pages.length, frames: new Map(frames) };
}

/** Runs in the page. Starts the engine, and leaves `window.shoot` to call the snippet and keep a record. */
async function start({ folder, engine, cell, feet, background, team }) {
  document.head.append(Object.assign(document.createElement("base"), { href: `/scratch/${folder}/` }));
  const snippet = await import(`/scratch/${folder}/snippet.js`);
  let stage, canvas, afterDrawing, stepOf, whenEnded;
  if (engine === "pixi") {
    const { Application, UPDATE_PRIORITY } = await import("pixi.js");
    const app = new Application();
    await app.init({ width: cell, height: cell, background, preserveDrawingBuffer: true });
    [stage, canvas] = [app.stage, app.canvas];
    afterDrawing = (listener) => app.ticker.add(listener, null, UPDATE_PRIORITY.UTILITY);
    stepOf = (body) => body.currentFrame;
    whenEnded = (body, listener) => (body.onComplete = listener);
  } else {
    const { Game } = await import("phaser");
    stage = await new Promise((resolve) => {
      const scene = {
        preload() {
          snippet.preload(this);
        },
        create() {
          resolve(this);
        },
      };
      const settings = { banner: false, audio: { noAudio: true }, render: { preserveDrawingBuffer: true } };
      // Smoothing would carry the uneven ticks of loading over into the shot.
      new Game({
        width: cell,
        height: cell,
        backgroundColor: background,
        fps: { smoothStep: false },
        ...settings,
        scene,
      });
    });
    canvas = stage.game.canvas;
    afterDrawing = (listener) => stage.game.events.on("postrender", listener);
    stepOf = (body) => body.anims.currentFrame.index - 1;
    whenEnded = (body, listener) => body.on("animationcomplete", listener);
  }

  const record = (window.record = { steps: [], events: [] });
  const copy = new OffscreenCanvas(cell, cell).getContext("2d", { willReadFrequently: true });
  window.shoot = () => {
    const began = performance.now();
    const onEvent = (name) => record.events.push([name, performance.now() - began]);
    const body = snippet.play(stage, "fire_se", feet.x, feet.y, team, onEvent);
    whenEnded(body, () => (record.ended ??= performance.now() - began));
    afterDrawing(() => {
      const step = stepOf(body);
      if (step !== record.steps.at(-1)?.step) {
        copy.drawImage(canvas, 0, 0);
        record.steps.push({ step, screen: copy.getImageData(0, 0, cell, cell).data });
      }
    });
  };
}

/** As the manual says, a tint cannot rise above the team's colour, and a soft edge is drawn twice. */
function isTinted(index, { teamBrightness }) {
  const frame = musketeer.frame(index);
  const [body, mask] = [frame, musketeer.frame(frame.teamMask)].map(({ name }) => plain(name).data);
  const isHighlight = (at) => Math.max(...body.subarray(4 * at, 4 * at + 3)) > teamBrightness * 255;
  return (at) => mask[4 * at + 3] === 0 || (body[4 * at + 3] === 255 && !isHighlight(at));
}

const LAYOUTS = [
  ["an atlas of three pages", ["--max-size", "600"], ({ pages }) => assert.equal(pages, 3)],
  [
    "pages that are smaller than the animation",
    ["--max-size", "112"],
    (_, entries) => assert.ok(new Set(entries.map(({ page }) => page)).size > 1),
  ],
];

for (const [number, [layout, flags, check]] of LAYOUTS.entries()) {
  for (const [title, engine, phaser] of ENGINES) {
    test(`${title} fires once from ${layout}: in time, in red, with a shadow, on the pivot`, async (context) => {
      const folder = `atlas-${number}-${phaser ?? engine}`;
      const atlas = exportAtlas(folder, engine, flags);
      const entries = fire.steps.map(({ frame }) => atlas.frames.get(`${musketeer.frame(frame).name}.png`));
      check(atlas, entries);

      const page = await open(context, { phaser, fakesTime: true });
      const background = Buffer.from(BACKGROUND).readUIntBE(0, 3);
      await page.evaluate(start, { folder, engine, cell: CELL, feet: FEET, background, team: TEAM });
      await page.clock.pauseAt(TICK * 100_000);
      await page.clock.runFor(TICK * 10);
      await page.evaluate(() => window.shoot());
      await page.clock.runFor(2500);
      const { steps, events, ended } = await page.evaluate(() => window.record);

      assert.deepEqual(
        steps.map(({ step }) => step),
        [...fire.steps.keys()],
      );
      assert.ok(Math.abs(ended - 960) <= TICK, `it ended after ${ended} ms`);
      assert.deepEqual(
        events.map(([name, time]) => [name, Math.abs(time - 320) <= TICK]),
        [["shot", true]],
      );
      // Premultiplying and blending in 8 bits round a few times.
      const differences = fire.steps.map(({ frame }, step) =>
        difference(steps[step].screen, 0, frame, isTinted(frame, entries[step])),
      );
      assert.ok(Math.max(...differences) <= 4, `${differences}`);
      assert.ok(difference(steps[0].screen, 0, fire.steps[5].frame) > 50, "another frame must differ");
    });
  }
}
