// What any soldier can be told: to go somewhere, and to hold an area.

import { bearing, distance, least, turn } from "scripts/geometry.js";
import { BLAST, SECOND, otherSide } from "scripts/raid/terms.js";
import { noteOf } from "./knowledge.js";

/** How long a soldier looks down one way in, and how long at a noise. */
const GLANCE = 1.5 * SECOND;
const ALERT = 3 * SECOND;
/** A post is at most so many cells from what it guards. */
const POST = 10;
const LAST_SECONDS = 7 * SECOND;
const DIRECTIONS = Array.from({ length: 12 }, (_, step) => 30 * step);

/** Returns whether the soldier stands there. The order is not given twice. @type {(man: Entity, at: Cell, type?: "move" | "advance", facing?: number) => boolean} */
export function go(man, at, type = "advance", facing = undefined) {
  const [note, goal] = [noteOf(man), `${type} ${at}`];
  const isThere = !man.isMoving && distance(man.at, at) <= 2;
  if (!isThere && (note.goal !== goal || !(man.isMoving || man.isFighting)) && !(man.isFighting && type === "advance")) {
    Engine.order(man.player, [man.id], { type, at, facing });
    note.goal = goal;
  }
  return isThere;
}

/** Those that are open from where the soldier really stands, or else the most open. @type {(man: Entity) => number[]} */
function waysIn(man) {
  const note = noteOf(man);
  if (note.stand !== `${man.at}`) {
    const { radius } = Engine.map().spotRules;
    const lines = DIRECTIONS.map((degrees) => Engine.sightLine(man.at, degrees, radius));
    Object.assign(note, { stand: `${man.at}`, ways: DIRECTIONS.filter((_, step) => lines[step] === Math.max(...lines)) });
  }
  return note.ways;
}

/** The soldier turns between the ways in, or keeps to that nearest to `front`, and swings to a noise. @type {(man: Entity, front?: Cell) => void} */
export function hold(man, front) {
  const [ways, now] = [waysIn(man), Engine.tick()];
  const sign = man.noise && now - man.noise.tick < ALERT ? man.noise.at : front;
  const degrees = (sign && least(ways, (way) => turn(way, bearing(man.at, sign)))) ?? ways[Math.floor(now / GLANCE) % ways.length];
  if (!man.isFighting && turn(degrees, man.facing) > 1) Engine.order(man.player, [man.id], { type: "face", degrees });
}

/** A place with a view across `site`, on the side of the soldier's own start. @type {(man: Entity, site: Cell) => Cell} */
function postAt(man, site) {
  const off = () => Math.round((2 * Math.random() - 1) * POST);
  /** @type {Cell[]} */
  const tries = Array.from({ length: 16 }, () => [site[0] + off(), site[1] + off()]);
  const sound = tries.filter((at) => distance(at, site) > POST / 2 && Engine.zoneAt(at) !== null && Engine.canSee(at, site));
  const { start } = Engine.player(man.player);
  return least(sound.slice(0, 3), (at) => distance(at, start)) ?? site;
}

/** @type {(man: Entity, site: Cell) => void} */
export function guard(man, site) {
  const note = noteOf(man);
  if (note.site !== `${site}`) Object.assign(note, { site: `${site}`, post: postAt(man, site), front: site });
  if (go(man, note.post)) hold(man, site);
}

/** Makes the side's routes shun these places. @type {(side: PlayerId, places: Cell[]) => void} */
export function avoid(side, places) {
  const around = [-16, -8, 0, 8, 16].flatMap((dx) => [-16, -8, 0, 8, 16].map((dy) => [dx, dy]));
  const zones = places.flatMap(([x, y]) => around.flatMap(([dx, dy]) => Engine.zoneAt([x + dx, y + dy]) ?? []));
  Engine.order(side, [], { type: "avoid", zones: [...new Set(zones)].map((zone) => [zone, 800]) });
}

/** Returns whether the soldier must leave the charge, which nobody can stop any more. @type {(view: import("./knowledge.js").View, man: Entity) => boolean} */
export function clearBlast({ charge, left, side }, man) {
  if (charge?.is !== "lit" || left > LAST_SECONDS || charge.work > 0) return false;
  const exits = [Engine.player(side).start, Engine.player(otherSide(side)).start];
  if (distance(man.at, charge.at) < BLAST + 4) go(man, exits.find((at) => distance(at, charge.at) > BLAST + 8) ?? exits[0], "move");
  return true;
}
