// In a mission, the army goes where its objectives point.

import { distance, entities } from "scripts/geometry.js";
import { isTime } from "./knowledge.js";
import { roles } from "./roles.js";

/** Those this near the place are there. */
const THERE = 4;
/** With a town behind it, it waits for so many soldiers, and for no enemy to be this near its start. */
const ARMY = 20;
const TOWN = 40;

/**
 * An objective for all is taken to be the first player's. Returns whether it is on its way to one.
 * @type {(view: import("./knowledge.js").View) => boolean}
 */
export function pursueObjective({ me, own, home, soldiers }) {
  const goal = Engine.objectives().find(({ state, player, at }) => state === "open" && at && (player ?? 1) === me.id);
  const at = goal?.at;
  if (!goal || !at) return false;
  const hasTown = own({ kinds: roles().trainers }).length > 0;
  const army = own(hasTown ? { kinds: roles().soldiers } : { isBuilding: false });
  if (hasTown && (army.length < ARMY || soldiers.some((enemy) => distance(enemy.at, home) < TOWN))) return false;
  if (isTime("objective", 6)) {
    const free = entities(army.slice(0, 400)).filter((it) => !it.isFighting && distance(it.at, at) > THERE);
    if (free.length > 0) Engine.order(me.id, free.map(({ id }) => id), { type: "advance", at });
    if (isTime(`objective ${goal.name}`, 120)) Engine.explain(`marches to ${at}`, goal.text);
  }
  return true;
}
