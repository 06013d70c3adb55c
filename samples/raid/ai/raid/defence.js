// The defenders' round: hold the sites, go to the one where the enemy shows, and retake it if the fuse is lit.

import { distance } from "scripts/geometry.js";
import { PUTTING_OUT, SECOND } from "scripts/raid/terms.js";
import { clearBlast, go, guard, hold } from "./drill.js";
import { memory, noteOf, recent, ticksTo, walk } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** An enemy this near a site is going for it. A retake gathers this far from the charge. */
const THREATENS = 36;
const GATHERING = 30;
/** What a retake leaves for the fight. */
const FIGHT = 8 * SECOND;

/** @type {(view: View) => void} */
function takePosts({ sites, men }) {
  const first = Math.floor(Math.random() * sites.length);
  men.forEach((man, place) => (noteOf(man).home = sites[(first + place) % sites.length].at));
}

/** They go in together if there is time to wait for all. @type {(view: View, men: Entity[], at: Cell) => void} */
function retake({ left, enemies }, men, at) {
  const ticks = men.map((man) => ticksTo(man, at));
  const isGathered = Math.max(...ticks) - Math.min(...ticks) < 2 * SECOND;
  memory().goesIn ||= enemies === 0 || isGathered || left < Math.min(...ticks) + PUTTING_OUT + FIGHT || men.some((man) => man.isFighting);
  for (const man of men) {
    if (memory().goesIn || walk(man.at, at) > GATHERING) go(man, at);
    else if (man.isMoving) Engine.order(man.player, [man.id], { type: "hold" });
    else hold(man, at);
  }
}

/** @type {(view: View, men: Entity[]) => void} */
export function defend(view, men) {
  const { charge, sites } = view;
  if (charge?.is === "lit") return retake(view, men.filter((man) => !clearBlast(view, man)), charge.at);
  if (!noteOf(view.men[0]).home) takePosts(view);
  const [sign] = recent(view, 1);
  const site = sign && sites.find(({ at }) => distance(at, sign) < THREATENS);
  if (site && site.name !== memory().alarm?.name) {
    Engine.explain(`sends a man to ${site.name}`, `the enemy has shown at ${sign}`);
    memory().alarm = site;
  }
  // It may be a feint, so only one leaves another site.
  const helper = men.find((man) => `${noteOf(man).home}` !== `${memory().alarm?.at}`);
  for (const man of men) {
    // One who faces the enemy keeps that aim.
    if (!man.isMoving && recent(view, 3).some((at) => distance(at, man.at) < THREATENS)) hold(man, noteOf(man).front);
    else guard(man, charge?.at ?? (man === helper ? memory().alarm?.at : null) ?? noteOf(man).home);
  }
}
