// The leader's call, for the whole side at once: save, or fight.

import { distance } from "scripts/geometry.js";
import { ARM, ATTACKERS, LIGHTING, PUTTING_OUT, SECOND } from "scripts/raid/terms.js";
import { memory, noteOf, recent, ticksTo } from "./knowledge.js";
import { odds } from "./odds.js";

/** @typedef {import("./knowledge.js").View} View */

/** What it takes to get past each enemy who holds a site. */
const FIGHT = 3 * SECOND;

/** The least ticks until the fuse can be lit or out; 0 if that is not what is left to do. @type {(view: View) => number} */
function ticksNeeded({ side, charge, men, sites, enemies }) {
  if (!charge || (side === ATTACKERS) === (charge.is === "lit")) return 0;
  if (side !== ATTACKERS) {
    const isThere = men.some(({ at }) => distance(at, charge.at) <= ARM);
    // Nobody retakes a site alone, so it is the last man who counts.
    const runs = men.map((man) => ticksTo(man, charge.at));
    return PUTTING_OUT - charge.work + (isThere ? 0 : (enemies > 0 ? Math.max : Math.min)(...runs) + FIGHT * enemies);
  }
  const fetching = charge.is === "dropped" ? Math.min(...men.map((man) => ticksTo(man, charge.at))) : 0;
  const carrying = Math.min(...sites.map(({ at }) => ticksTo({ ...men[0], at: charge.at }, at)));
  return charge.work > 0 ? 0 : fetching + carrying + LIGHTING;
}

/** @type {(view: View) => import("./odds.js").Standing} */
function standingOf(view) {
  const { side, charge, men, enemies, left } = view;
  const needed = men.length > enemies ? 0 : ticksNeeded(view);
  const nearest = (/** @type {Cell[]} */ cells) => Math.min(...cells.map((at) => distance(at, charge?.at ?? at)));
  return {
    attacks: side === ATTACKERS,
    men: men.length,
    enemies,
    isLit: charge?.is === "lit",
    isTooLate: needed > left,
    isChargeLost: side === ATTACKERS && charge?.is === "dropped" && nearest(recent(view, 8)) < nearest(men.map(({ at }) => at)),
    isLongRun: needed > left * 0.7,
    rifles: men.filter(({ kind }) => kind === "marksman").length / men.length,
  };
}

/** Returns whether they save. @type {(view: View) => boolean} */
export function makeCall(view) {
  const [own, standing] = [memory(), standingOf(view)];
  const { chance, why, terms } = odds(standing);
  // The dice are thrown once for each turn of events. A save that has been called stands until an enemy falls.
  const events = `${standing.men} ${standing.enemies} ${view.charge?.is}`;
  const isNew = events !== own.events;
  if (isNew) Object.assign(own, { events, dice: Math.random() });
  const saves = own.dice < chance || (own.savesAgainst === standing.enemies && standing.men <= standing.enemies);
  if (saves !== Boolean(own.savesAgainst) || (isNew && !saves && chance > 0)) {
    Engine.explain(saves ? "saves" : "fights", why, [{ name: "chance of a save, in per cent", score: 100 * chance, terms }]);
  }
  if (saves !== Boolean(own.savesAgainst)) {
    Engine.order(view.side, view.men.map(({ id }) => id), { type: "signal", name: saves ? "save" : "fight" });
    view.men.forEach((man) => Object.assign(noteOf(man), { spot: null, goal: null, ranFrom: null, profile: null }));
  }
  own.savesAgainst = saves ? standing.enemies : 0;
  return saves;
}
