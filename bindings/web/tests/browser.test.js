// Runs the installed package in the `chromium` that is on the path.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, address, open } from "./chromium.js";
import { MUSKETEER } from "./installed.js";
import { BACKGROUND, CELL, reference } from "./screen.js";

const { musketeer, plain, difference } = await reference(MUSKETEER);

const PACK_ADDRESS = "/samples/game/sprites/musketeer.tsp";

for (const [title, engine, phaser] of ENGINES) {
  test(`${title} draws what \`tabor unpack\` writes, within the cache's bound`, async (context) => {
    const page = await open(context, { phaser });
    const frames = musketeer.animations.flatMap(({ directions }) =>
      [1, 6].map((at) => directions[at].steps.at(-1).frame),
    );
    const job = {
      engine,
      frames,
      cell: CELL,
      background: Buffer.from(BACKGROUND).readUIntBE(0, 3),
      path: PACK_ADDRESS,
    };
    const { screen, mostBytes, heard } = await page.evaluate(async ({ engine, frames, cell, background, path }) => {
      const stage = await (await import("/engines.js")).engines[engine](cell * frames.length, cell, background);
      const pack = await (await import("tabor-web")).openPack(fetch(path));
      const drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      stage.cache.maxBytes = 1 << 20;
      const sprites = frames.map((_, at) => stage.add(pack, { x: at * cell + cell / 2, y: 64, animation: "attack" }));

      // Ever new colours fill the one page several times over, so the frames below land where others have been.
      let mostBytes = 0;
      for (let turn = 0; turn < 50; turn++) {
        sprites.forEach(({ player }, at) => Object.assign(player, { team: turn * 16 + at, heading: turn * 45 }));
        await drawn();
        mostBytes = Math.max(mostBytes, stage.cache.bytes);
      }
      const heard = [];
      const doomed = stage.add(pack, { animation: "attack" });
      doomed.player.onEvent = (name) => heard.push(name);
      await new Promise((resolve) => (doomed.player.onEnd = () => resolve(doomed.destroy())));

      for (const [at, { player }] of sprites.entries()) {
        player.team = 0xd03a2f;
        player.show(frames[at]);
      }
      await drawn();
      await drawn();
      const copy = new OffscreenCanvas(stage.canvas.width, cell).getContext("2d");
      copy.drawImage(stage.canvas, 0, 0);
      return { screen: copy.getImageData(0, 0, stage.canvas.width, cell).data, mostBytes, heard };
    }, job);

    assert.deepEqual([mostBytes, heard], [1 << 20, ["hit"]]);
    // Premultiplying and blending in 8 bits round a few times.
    const differences = frames.map((frame, cell) => difference(screen, cell, frame));
    assert.ok(Math.max(...differences) <= 3, `${differences}`);
    assert.ok(difference(screen, 0, frames[1]) > 50, "another frame must differ");
  });
}

for (const engine of ["pixi", "phaser"]) {
  test(`the demo runs in ${engine}, and loads only the decoder`, async (context) => {
    const page = await open(context, { query: `?${engine}`, runsDemo: true });
    await page.getByText(/2000 soldiers in .* from \d+ MiB/).waitFor({ timeout: 120_000 });
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      loaded.filter((name) => name.endsWith(".wasm")),
      [`${address}tabor-web/packs.wasm`],
    );
  });
}

test("a worker decodes frames and finds paths", async (context) => {
  const page = await open(context);
  const script = `
    import { openPack } from "${address}tabor-web/index.js";
    import { buildZones } from "${address}tabor-web/zones.js";
    const pack = await openPack(fetch("${new URL(PACK_ADDRESS, address)}"));
    const zones = await buildZones({ width: 3, height: 1, open: [1, 1, 1] });
    postMessage([pack.decode(7, { wholeCanvas: true }).pixels, zones.path({ x: 0, y: 0 }, { x: 2, y: 0 })]);`;
  const [pixels, path] = await page.evaluate((script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }),
    );
  }, script);
  assert.ok(plain(musketeer.frame(7).name).data.equals(Buffer.from(pixels)));
  assert.deepEqual(path, [
    { x: 0, y: 0 },
    { x: 2, y: 0 },
  ]);
});
