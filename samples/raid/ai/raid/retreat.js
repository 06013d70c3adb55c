// Breaking off: a soldier who is told to save while the enemy is near runs first, and picks a place to hide afterwards.

import { along, distance, least, length } from "scripts/geometry.js";
import { ATTACKERS, BLAST, DEFENDERS, SECOND } from "scripts/raid/terms.js";
import { go } from "./drill.js";
import { noteOf, recent, walk } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** An enemy is in contact for so many seconds after it was within gunshot, or within earshot behind a wall. */
const CONTACT_SECONDS = 4;
const GUNSHOT = 42;
const EARSHOT = 20;
/** A way out is judged at these distances along it. */
const STEPS = [3, 6, 9, 12, 16, 20, 26, 34];
/** What a step in an enemy's sight costs, in cells of distance from the enemy. */
const IN_SIGHT = 12;
/** What it costs to run anywhere but home, since unseen enemies may wait there. */
const ABROAD = 60;
/** A way that comes this near to an enemy is no way out. */
const TOO_NEAR = 5;
/** The way to a hiding place may give up so many cells of the lead over the enemy. */
const TURNING_BACK = 8;
/** An attacker's hiding place may make the walk home so many cells longer. */
const DETOUR = 60;
/** A defender comes by the way home if the point so far along it makes their own way no more than so much longer. */
const ALONG_THE_WAY = 30;
const SAME_LANE = 12;
/** The cells that a hiding place must be nearer to a saver than to the site that help comes from: the helper has a head start. */
const LEAD_OVER_HELP = 55;
/** A longer way to a hiding place keeps the saver in the lane for too long. */
const SHORT_WAY = 45;

/** @type {(view: View, man: Entity) => boolean} */
export const isInContact = (view, man) =>
  recent(view, CONTACT_SECONDS).some((at) => distance(at, man.at) < (Engine.canSee(at, man.at) ? GUNSHOT : EARSHOT));

/** Lower is safer, and infinite is no way out. @type {(path: Cell[] | null, threats: Cell[]) => number} */
function riskOf(path, threats) {
  if (!path || length(path) < Math.max(...STEPS)) return Infinity;
  let risk = 0;
  for (const at of STEPS.map((cells) => along(path, cells))) {
    const nearest = Math.min(...threats.map((threat) => distance(threat, at)));
    if (nearest < TOO_NEAR) return Infinity;
    risk += (threats.some((threat) => Engine.canSee(threat, at)) ? IN_SIGHT : 0) - nearest;
  }
  return risk;
}

/** The start or the site that can be reached with the least risk. @type {(view: View, man: Entity, threats: Cell[]) => Cell | undefined} */
function wayOut({ side, sites, charge }, man, threats) {
  const home = Engine.player(side).start;
  const places = [...[ATTACKERS, DEFENDERS].map((player) => Engine.player(player).start), ...sites.map(({ at }) => at)];
  const ways = places
    .filter((at) => charge?.is !== "lit" || distance(at, charge.at) > BLAST)
    .map((at) => ({ at, risk: riskOf(Engine.path(man.at, at), threats) + (distance(at, home) > 0 ? ABROAD : 0) }));
  return least(ways.filter(({ risk }) => risk < Infinity), ({ risk }) => risk)?.at;
}

/** Returns whether the soldier has a way out, and is on it. @type {(view: View, man: Entity) => boolean} */
export function breakOff(view, man) {
  const note = noteOf(man);
  if (view.now >= (note.nextWayOut ?? 0)) {
    const threats = recent(view, 15);
    const at = wayOut(view, man, threats);
    if (at && !note.wayOut) Engine.explain(`pulls the ${man.kind} at ${man.at} out`, `the way to ${at} leads away from the enemy`);
    if (at) note.ranFrom = threats[0];
    Object.assign(note, { wayOut: at, nextWayOut: view.now + SECOND });
  }
  if (note.wayOut) go(man, note.wayOut, "move");
  return Boolean(note.wayOut);
}

/**
 * A test of whether a soldier can reach a place without turning back towards those who come from `danger`. For an
 * attacker it must also be near the way home, since the rest of the map is the defenders'.
 * @type {(view: View, man: Entity, danger: Cell) => (spot: SavePosition) => boolean}
 */
export function liesAhead({ side }, man, danger) {
  const home = Engine.player(side).start;
  const lead = walk(danger, man.at);
  const wayHome = walk(man.at, home);
  return ({ at }) => {
    const way = walk(man.at, at);
    const keepsLead = walk(danger, at) - way >= lead - TURNING_BACK;
    return keepsLead && (side !== ATTACKERS || way + walk(at, home) <= wayHome + DETOUR);
  };
}

/** The site from which a defender who comes to help would meet this attacker on the way home, if there is one. @type {(view: View, man: Entity) => Cell | undefined} */
export function helpFrom({ side, sites }, man) {
  if (side !== ATTACKERS) return undefined;
  const wayHome = Engine.path(man.at, Engine.player(side).start);
  const attacked = least(sites, ({ at }) => walk(man.at, at))?.at;
  if (!wayHome || !attacked) return undefined;
  const ahead = along(wayHome, ALONG_THE_WAY);
  const comesBy = (/** @type {Cell} */ from) => walk(from, ahead) + walk(ahead, attacked) < walk(from, attacked) + SAME_LANE;
  return sites.map(({ at }) => at).find((at) => at !== attacked && comesBy(at));
}

/** Tests of whether a place is off the lane before help from `site` comes down it. @type {(man: Entity, site: Cell) => ((spot: SavePosition) => boolean)[]} */
export const beforeHelp = (man, site) => [
  ({ at }) => walk(site, at) - walk(man.at, at) >= LEAD_OVER_HELP,
  ({ at }) => walk(man.at, at) < SHORT_WAY,
];
