import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Shelves } from "../src/shelves.js";
import { MUSKETEER, inProject, load, scratch, tabor, unpack } from "./installed.js";

const MARKED = inProject("formats/tests/fixtures/pack-v1-markers-repeats.tsp");

const { openPack } = await load("tabor-web");
const { Player } = await load("tabor-web/player");
const { buildZones, loadZones } = await load("tabor-web/zones");
const musketeer = await openPack(readFileSync(MUSKETEER));

async function assertDecodesAsUnpacked(path) {
  const pack = await openPack(readFileSync(path));
  const picture = unpack(path);
  assert.ok(pack.frameCount > 0);
  for (let index = 0; index < pack.frameCount; index++) {
    const { name } = pack.frame(index);
    const { data, width: canvasWidth } = picture(name);
    const { x, y, width, height, pixels } = pack.decode(index);
    const rows = Array.from({ length: height }, (_, row) =>
      data.subarray(4 * ((y + row) * canvasWidth + x)).subarray(0, 4 * width),
    );
    assert.ok(Buffer.concat(rows).equals(Buffer.from(pixels.buffer)), `${path}: ${name}`);
    assert.ok(data.equals(Buffer.from(pack.decode(name, { wholeCanvas: true }).pixels.buffer)), `${path}: ${name}`);
  }
  pack.close();
}

test("every frame of both profiles is what `tabor unpack` writes", async () => {
  for (const profile of ["small", "fast"]) {
    await assertDecodesAsUnpacked(inProject(`formats/tests/fixtures/pack-v1-${profile}.tsp`));
  }
  await assertDecodesAsUnpacked(MARKED);
  await assertDecodesAsUnpacked(MUSKETEER);
});

test("a frame has its points and boxes", async () => {
  const pack = await openPack(readFileSync(MARKED));
  assert.deepEqual(pack.frame("gun").markers, {
    hit: { x: 1, y: 2, width: 3, height: 4 },
    muzzle: { x: 9, y: -2, width: 0, height: 0 },
  });
  assert.deepEqual(pack.frame("tiles").markers, {});
});

test("so is every frame of the corpus", { skip: !process.env.TABOR_CORPUS && "TABOR_CORPUS is not set" }, async () => {
  const sets = join(process.env.TABOR_CORPUS, "sprites");
  for (const set of readdirSync(sets, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    for (const profile of ["small", "fast"]) {
      const path = join(scratch, `${set.name}-${profile}.tsp`);
      tabor("pack", join(sets, set.name), "--profile", profile, "-o", path);
      await assertDecodesAsUnpacked(path);
    }
  }
});

test("team colour is what `tabor unpack --team` paints", () => {
  tabor("unpack", MUSKETEER, "--apng", "--animation", "stand_se", "--team", "d03a2f", "-o", "stand.png");
  const painted = PNG.sync.read(readFileSync(join(scratch, "stand.png"))).data;
  const { frame } = musketeer.animation("stand").directions.find(({ name }) => name === "se").steps[0];
  const { pixels } = musketeer.decode(frame, { team: 0xd03a2f, wholeCanvas: true });
  // The command draws the shadow too, which shows through the other pixels.
  const opaque = (picture) => [...picture].filter((_, at) => pixels[at | 3] === 255);
  assert.deepEqual(opaque(pixels), opaque(painted));
  assert.notDeepEqual(opaque(pixels), opaque(musketeer.decode(frame, { wholeCanvas: true }).pixels));
});

test("bad files and arguments are errors that name the cause", async () => {
  const damaged = readFileSync(MUSKETEER);
  damaged[damaged.length - 99] ^= 1;
  await assert.rejects(openPack(damaged), { code: "bad-file", message: /checksum/ });
  await assert.rejects(openPack(new Uint8Array()), { code: "bad-file" });
  await assert.rejects(openPack("musketeer.tsp"), { code: "bad-argument" });
  await assert.rejects(openPack(new Response("", { status: 404 })), { code: "not-found", message: /404/ });
  for (const frame of [456, -1, 0.5, 2 ** 32, undefined]) {
    assert.throws(() => musketeer.decode(frame), { code: "bad-argument" });
  }
  assert.throws(() => musketeer.decode("walk/0001\0"), { code: "not-found" });
  assert.throws(() => musketeer.decode(0, { into: new Uint8Array(4) }), { code: "short-buffer" });
  assert.throws(() => new Player(musketeer, { animation: "fly" }), /it has attack, die, stand, walk/);

  const closed = await openPack(new Blob([readFileSync(MUSKETEER)]));
  closed.close();
  closed.close();
  assert.throws(() => closed.decode(0), /closed/);
});

test("a player keeps the pack's timing, and reports each event and the end once", () => {
  const attack = musketeer.animation("attack");
  const { steps } = attack.directions.find((direction) => direction.name === "w");
  const player = new Player(musketeer, { animation: "attack", heading: -100 });
  const heard = [];
  let now = 0;
  player.onEvent = player.onEnd = (name) => heard.push([name, now]);
  const shown = [];
  for (now = 1; now <= 2000; now++) {
    player.advance(1);
    shown.push(player.frame);
  }
  const expected = steps.flatMap((step) => Array(step.milliseconds).fill(step.frame));
  assert.deepEqual(shown.slice(0, 839), expected.slice(1));
  assert.equal(shown.at(-1), steps.at(-1).frame);
  assert.deepEqual(heard, [
    ["hit", expected.indexOf(steps[attack.events[0].step].frame)],
    ["attack", 840],
  ]);
});

test("a long step skips no event, a loop wraps, and a listener may start another animation", () => {
  const player = new Player(musketeer, { animation: "attack" });
  const heard = [];
  player.onEvent = (name) => heard.push(name);
  player.onEnd = () => player.play("walk");
  player.advance(5000);
  assert.deepEqual([heard, player.animation], [["hit"], "walk"]);
  player.advance(720e9 + 95);
  assert.equal(player.frame, musketeer.animation("walk").directions[0].steps[1].frame);
});

test("shelves never overlap, and are empty again when all is given back", () => {
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const shelves = new Shelves(128, 128);
  const taken = [];
  let refusals = 0;
  for (let turn = 0; turn < 5000; turn++) {
    const room = shelves.take(1 + random(40), 1 + random(40));
    if (room) {
      const apart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
      assert.ok(room.x + room.width <= 128 && room.y + room.height <= 128);
      assert.ok(taken.every((other) => apart(room, other) || apart(other, room)));
      taken.push(room);
    } else {
      refusals += 1;
      shelves.giveBack(taken.splice(random(taken.length), 1)[0]);
    }
  }
  taken.forEach((room) => shelves.giveBack(room));
  assert.ok(shelves.isEmpty && refusals > 100);
});

test("paths follow dangers and edits", async () => {
  const open = Array.from({ length: 96 * 96 }, (_, at) => at % 96 !== 48 || at === 20 * 96 + 48 || at >= 80 * 96);
  const zones = await buildZones({ width: 96, height: 96, open, zoneSize: 12 });
  const [from, to, gap] = [
    { x: 10, y: 10 },
    { x: 90, y: 10 },
    { x: 48, y: 20 },
  ];
  const lowest = (path) => Math.max(...path.map((cell) => cell.y));
  assert.equal(lowest(zones.path(from, to)), 20);
  assert.ok(lowest(zones.path(from, to, new Map([[zones.zoneAt(gap), 10000]]))) >= 80);
  assert.deepEqual(
    zones.groupPaths([from, { x: 48, y: 0 }], to).map((path) => path?.at(-1)),
    [to, undefined],
  );

  zones.edit(
    [gap, ...Array.from({ length: 16 }, (_, row) => ({ x: 48, y: 80 + row }))].map((cell) => ({
      ...cell,
      open: false,
    })),
  );
  assert.deepEqual([zones.path(from, to), zones.zoneAt(gap), zones.isClear(from, to)], [undefined, undefined, false]);
  assert.deepEqual(zones.nearestReachable(from, to), { x: 47, y: 10 });
  assert.throws(() => zones.path(from, { x: 96, y: 0 }), /off the grid/);
  await assert.rejects(buildZones({ width: 96, height: 95, open }), /the grid has 9120 cells/);
});

test("paths take the road until it is flooded", async () => {
  const costs = Array.from({ length: 96 * 96 }, (_, at) => (Math.floor(at / 96) === 25 ? 30 : 100));
  const zones = await buildZones({ width: 96, height: 96, open: costs, costs });
  const lowest = () => Math.max(...zones.path({ x: 10, y: 10 }, { x: 90, y: 10 }).map((cell) => cell.y));
  assert.equal(lowest(), 25);
  assert.throws(() => zones.setCosts([{ x: 0, y: 0, cost: 0 }]), /must be from 10 to 10000/);
  zones.setCosts(Array.from({ length: 96 }, (_, x) => ({ x, y: 25, cost: 400 })));
  assert.equal(lowest(), 10);
});

test("baked zones give the command's path, and save positions can be chosen on them", async () => {
  const map = inProject("samples/game/maps/old-town.map.ron");
  tabor("zones", map, "-o", "town.nav");
  const zones = await loadZones(readFileSync(join(scratch, "town.nav")));
  const spots = zones.spots();
  const [from, to] = [spots[0], spots.at(-1)];
  const report = tabor("path", map, "--from", `${from.x},${from.y}`, "--to", `${to.x},${to.y}`, "--json");
  const [{ points }] = JSON.parse(report).paths;
  assert.ok(points.length > 2);
  assert.deepEqual(
    zones.path(from, to).map(({ x, y }) => [x, y]),
    points,
  );

  const { width, height } = zones;
  zones.setSight({
    blocksSight: Array.from(
      { length: width * height },
      (_, at) => zones.zoneAt({ x: at % width, y: Math.floor(at / width) }) === undefined,
    ),
  });
  const best = zones.chooseSpot("flee", { from, dangers: [from] });
  assert.ok(Math.hypot(best.x - from.x, best.y - from.y) > 35 && best.waysIn.length > 0);
  assert.notDeepEqual(zones.chooseSpot("flee", { from, dangers: [from], taken: [best] }), best);
});
