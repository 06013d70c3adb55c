// The attackers' round: gather short of a site, go in together, light the fuse and hold.

import { along, distance, least, length } from "scripts/geometry.js";
import { DEFENDERS, SECOND } from "scripts/raid/terms.js";
import { clearBlast, go, guard } from "./drill.js";
import { memory, noteOf } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** They gather so many cells short of the site, and wait no longer than until so much time is left. */
const SHORT_OF = 30;
const LAST_MOMENT = 32 * SECOND;
/** The share of rounds in which they come by the middle of the map. */
const BY_THE_MIDDLE = 0.7;
/** They all make for the site itself, so that they fire together, and spread to posts once they are this near. */
const ON_SITE = 8;

/** @type {(view: View) => {site: Cell, ways: Cell[]}} */
function makePlan({ sites, men }) {
  const { name, at: site } = sites[Math.floor(Math.random() * sites.length)];
  const main = Engine.path(men[0].at, Engine.player(DEFENDERS).start) ?? [site];
  const middle = Math.random() < BY_THE_MIDDLE ? along(main, length(main) * 0.55) : null;
  const last = Engine.path(middle ?? men[0].at, site) ?? [site];
  Engine.explain(`goes for ${name}${middle ? " through the middle" : ""}`, "the dice say so");
  return { site, ways: [...(middle ? [middle] : []), along(last, length(last) - SHORT_OF)] };
}

/** @type {(view: View, men: Entity[]) => void} */
export function attack(view, men) {
  const { charge, left, seen } = view;
  const plan = (memory().plan ??= makePlan(view));
  if (!charge) return;
  if (charge.is === "lit") {
    const guards = men.filter((man) => !clearBlast(view, man));
    return guards.forEach((man) => (charge.work > 0 ? go(man, charge.at) : guard(man, charge.at)));
  }
  if (charge.is === "dropped") return men.forEach((man) => go(man, charge.at));
  const [way] = plan.ways;
  if (way && (men.every(({ at }) => distance(at, way) < 8) || left < LAST_MOMENT || seen.length > 0)) plan.ways.shift();
  if (left < LAST_MOMENT) plan.site = least(view.sites, ({ at }) => distance(at, charge.at))?.at;
  for (const man of men) {
    const note = noteOf(man);
    note.isOnSite ||= distance(man.at, plan.site) <= ON_SITE;
    if (plan.ways.length > 0) go(man, plan.ways[0]);
    else if (man.id === charge.carrier || !note.isOnSite) go(man, plan.site);
    else guard(man, plan.site);
  }
}
