// The attackers' round: gather short of a site, go in together, light the fuse and hold. If they are
// thrown back, they may try another site.

import { along, distance, least, length } from "scripts/geometry.js";
import { DEFENDERS, MEN, SECOND } from "scripts/raid/terms.js";
import { clearBlast, go, guard } from "./drill.js";
import { memory, noteOf, ticksTo, walk } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** They gather so many cells short of the site, and wait no longer than until so much time is left. */
const SHORT_OF = 30;
const LAST_MOMENT = 32 * SECOND;
/** The share of rounds in which they come by the middle of the map. */
const BY_THE_MIDDLE = 0.5;
/** They all make for the site itself, so that they fire together, and spread to posts once they are this near. */
const ON_SITE = 8;
/** The share of rounds in which they would rather rotate to another site than press an attack that has begun badly. */
const ROTATION = 0.65;
/** An enemy with no more health than this is worth staying for. */
const BADLY_HURT = 50;
/** A rotation must leave so long to take the other site. It begins with a run of so long, without turning to shoot. */
const TAKING_A_SITE = 12 * SECOND;
const BREAKING_OFF = 3 * SECOND;

/**
 * @typedef {object} Plan
 * @property {Cell} site
 * @property {Cell[]} ways Where they gather first, in turn.
 * @property {boolean} mayRotate
 * @property {number} [rotatedAt] The tick.
 */

/** @type {(view: View) => Plan} */
function makePlan({ sites, men }) {
  const { name, at: site } = sites[Math.floor(Math.random() * sites.length)];
  const main = Engine.path(men[0].at, Engine.player(DEFENDERS).start) ?? [site];
  const middle = Math.random() < BY_THE_MIDDLE ? along(main, length(main) * 0.55) : null;
  const last = Engine.path(middle ?? men[0].at, site) ?? [site];
  Engine.explain(`goes for ${name}${middle ? " through the middle" : ""}`, "the dice say so");
  return { site, ways: [...(middle ? [middle] : []), along(last, length(last) - SHORT_OF)], mayRotate: Math.random() < ROTATION };
}

/** A site that they can reach in time, and sooner than the defenders at `from`. @type {(view: View, from: Cell) => View["sites"][0] | undefined} */
function otherSite({ sites, men: [leader], left }, from) {
  return sites.find(({ at }) => walk(leader.at, at) < walk(from, at) && left > ticksTo(leader, at) + TAKING_A_SITE);
}

/** Once they have lost a man for nothing, the next loss would leave the rest to save under fire. @type {(view: View, plan: Plan) => void} */
function rotateIfThrownBack(view, plan) {
  const { men, enemies, seen, now } = view;
  const isThrownBack = men.length === MEN - 1 && enemies === MEN && seen.length > 0 && seen.every(({ health }) => health > BADLY_HURT);
  const site = plan.mayRotate && isThrownBack && otherSite(view, plan.site);
  if (!site) return;
  Engine.explain(`rotates to ${site.name}`, "they have lost a man here, and help is on its way from there");
  Object.assign(plan, { site: site.at, ways: [], mayRotate: false, rotatedAt: now });
}

/** @type {(view: View, men: Entity[]) => void} */
export function attack(view, men) {
  const { charge, left, seen } = view;
  /** @type {Plan} */
  const plan = (memory().plan ??= makePlan(view));
  if (!charge) return;
  if (charge.is === "lit") {
    const guards = men.filter((man) => !clearBlast(view, man));
    return guards.forEach((man) => (charge.work > 0 ? go(man, charge.at) : guard(man, charge.at)));
  }
  if (charge.is === "dropped") return men.forEach((man) => go(man, charge.at));
  rotateIfThrownBack(view, plan);
  if (plan.rotatedAt && view.now < plan.rotatedAt + BREAKING_OFF) return men.forEach((man) => go(man, plan.site, "move"));
  const [way] = plan.ways;
  if (way && (men.every(({ at }) => distance(at, way) < 8) || left < LAST_MOMENT || seen.length > 0)) plan.ways.shift();
  if (left < LAST_MOMENT && !plan.rotatedAt) plan.site = least(view.sites, ({ at }) => distance(at, charge.at))?.at ?? plan.site;
  for (const man of men) {
    const note = noteOf(man);
    note.isOnSite ||= distance(man.at, plan.site) <= ON_SITE;
    if (plan.ways.length > 0) go(man, plan.ways[0]);
    else if (man.id === charge.carrier || !note.isOnSite) go(man, plan.site);
    else guard(man, plan.site);
  }
}
