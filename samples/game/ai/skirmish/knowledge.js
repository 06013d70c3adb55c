// What the bot sees and remembers of its enemies, and the zones that it shuns because of them.

import { distance, entities, least } from "scripts/geometry.js";
import { roles, townOf } from "./roles.js";

const MEMORY_TICKS = 40 * 25;
/** Of many enemies it looks at only so many, and each stands for some more. */
const SAMPLE = 24;
const PERCENT_PER_SOLDIER = 40;
const TOWER_WORTH = 8;

/**
 * @typedef {{at: Cell, count: number, tick: number}} Threat
 * @typedef {object} View
 * @property {Player} me
 * @property {Player[]} enemies Those who are still in the game.
 * @property {import("./roles.js").Town} town What its nation can make.
 * @property {Record<Resource, number>} needs What it means to spend, of each resource that can be gathered.
 * @property {Cell} home
 * @property {Cell} front The nearest enemy's start.
 * @property {Threat[]} soldiers The enemy's that are in sight.
 * @property {(query: Query) => EntityId[]} own
 * @property {(query: Query) => EntityId[]} theirs
 */

/** @type {(ids: EntityId[]) => Threat[]} */
function sampled(ids) {
  const step = Math.ceil(ids.length / SAMPLE);
  return entities(ids.filter((_, place) => place % step === 0)).map(({ at }) => ({ at, count: step, tick: Engine.tick() }));
}

/** How many soldiers were lately seen within so many cells. @type {(at: Cell, cells: number) => number} */
export const strengthNear = (at, cells) =>
  Object.values(Engine.state.threats).reduce((sum, threat) => sum + (distance(threat.at, at) <= cells ? threat.count : 0), 0);

/** @type {(view: View) => void} */
function weighZones(view) {
  /** @type {Record<number, Threat>} */
  const now = {};
  const towers = sampled(view.theirs({ kinds: roles().towers })).map((tower) => ({ ...tower, count: TOWER_WORTH }));
  for (const threat of [...view.soldiers, ...towers]) {
    const zone = Engine.zoneAt(threat.at) ?? Engine.zoneAt([threat.at[0], threat.at[1] + 2]);
    if (zone !== null) now[zone] = { ...threat, count: threat.count + (now[zone]?.count ?? 0) };
  }
  // Those who are in sight again have left where they were.
  const isStale = (/** @type {Threat} */ old) =>
    Engine.tick() - old.tick > MEMORY_TICKS || view.soldiers.some(({ at }) => distance(at, old.at) < 30);
  const kept = Object.entries(Engine.state.threats).filter(([, old]) => !isStale(old));
  const [before, threats] = [Object.keys(Engine.state.threats).join(), { ...Object.fromEntries(kept), ...now }];
  Engine.state.threats = threats;
  if (Object.keys(threats).join() === before) return;
  /** @type {Map<number, number>} */
  const percents = new Map();
  for (const { at, count } of Object.values(threats)) {
    // They strike beyond their own zone.
    for (const [dx, dy] of [[0, 0], [12, 0], [-12, 0], [0, 12], [0, -12]]) {
      const zone = Engine.zoneAt([at[0] + dx, at[1] + dy]);
      if (zone !== null) percents.set(zone, Math.min(2000, (percents.get(zone) ?? 0) + count * PERCENT_PER_SOLDIER));
    }
  }
  Engine.order(view.me.id, [], { type: "avoid", zones: [...percents] });
}

/** @type {() => View} */
export function scout() {
  const me = Engine.player(Engine.me());
  const enemies = Engine.players().filter((player) => player.team !== me.team && !player.isDefeated);
  const theirs = (/** @type {Query} */ query) => enemies.flatMap(({ id }) => Engine.find({ ...query, player: id }));
  const view = {
    me,
    enemies,
    theirs,
    town: townOf(me.nation),
    needs: {},
    home: me.start,
    front: least(enemies, ({ start }) => distance(start, me.start))?.start ?? me.start,
    soldiers: sampled(theirs({ kinds: roles().soldiers })),
    own: (/** @type {Query} */ query) => Engine.find({ ...query, player: me.id }),
  };
  weighZones(view);
  return view;
}

/** True at most once in so many seconds for each name. @type {(name: string, seconds: number) => boolean} */
export function isTime(name, seconds) {
  const isDue = Engine.tick() >= (Engine.state.later[name] ?? 0);
  if (isDue) Engine.state.later[name] = Engine.tick() + seconds * 25;
  return isDue;
}
