// Hunting savers. Hunters sweep the places where they would hide themselves, and go to what they hear.

import { distance, least } from "scripts/geometry.js";
import { ATTACKERS, LIGHTING, PUTTING_OUT, SECOND } from "scripts/raid/terms.js";
import { go } from "./drill.js";
import { memory, noteOf, recent } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** The rest see to the round. */
const HUNTERS = 2;
/** Points of a place's score that a cell of the way there is worth. */
const PER_CELL = 1;
/** Points more for a place that the map marks, since everyone knows those. */
const WELL_KNOWN = 60;
/** With so little of the fuse left, a retake would have shown itself. */
const NO_RETAKE = 20 * SECOND;

/** Why the enemy has most likely given up, or null. @type {(view: View) => string | null} */
function sign(view) {
  const { side, charge, men, enemies, left } = view;
  if (enemies === 0 || men.length < enemies || (side === ATTACKERS) !== (charge?.is === "lit")) return null;
  if (left < (side === ATTACKERS ? PUTTING_OUT + 6 * SECOND : LIGHTING + 8 * SECOND) && !charge?.work) return "it is too late for them";
  if (side === ATTACKERS && left < NO_RETAKE && recent(view, 8).length === 0) return "nobody comes for the fuse";
  return enemies <= 2 && men.length >= enemies + 2 ? `only ${enemies} of them live` : null;
}

/** @type {(view: View, man: Entity, why: string) => Cell} */
function nextPlace(view, man, why) {
  const dangers = view.charge ? [view.charge.at] : [];
  const from = recent(view, 20)[0] ?? man.at;
  const likely = Engine.savePositions({ from, threats: view.men.map(({ at }) => at), dangers, profile: view.charge ? "flee" : "hold", most: 60 });
  const options = likely.filter(({ at }) => !memory().swept.includes(`${at}`));
  for (const it of options) {
    Object.assign(it.terms, { way_there: -Math.round(PER_CELL * distance(it.at, man.at)), well_known: it.isMarked ? WELL_KNOWN : 0 });
    it.score += it.terms.way_there + it.terms.well_known;
  }
  const at = least(options, ({ score }) => -score)?.at ?? man.at;
  memory().swept.push(`${at}`);
  Engine.explain(`sweeps ${at}`, why, options.sort((a, b) => b.score - a.score).slice(0, 5));
  return at;
}

/** Returns those who hunt. @type {(view: View) => Entity[]} */
export function hunt(view) {
  const why = sign(view);
  if (!why) return [];
  const hunters = view.men.slice(1).slice(-HUNTERS);
  // They keep together, for a saver who has taken aim is a match for one.
  const [own, [first]] = [memory(), hunters];
  if (!first) return [];
  const noise = recent(view, 1).find((at) => distance(at, first.at) < 30);
  if (noise && (!own.sweep || distance(noise, own.sweep) > 6)) own.sweep = noise;
  own.sweep ??= nextPlace(view, first, why);
  for (const man of hunters) {
    noteOf(man).site = null;
    go(man, own.sweep);
  }
  if (distance(first.at, own.sweep) <= 4 && view.now >= (own.next ?? 0)) Object.assign(own, { sweep: null, next: view.now + SECOND });
  return hunters;
}
