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

/** Why the enemy has most likely given up, if he has. @type {(view: View) => string | null} */
function sign({ side, charge, men, enemies, left }) {
  if (enemies === 0 || men.length < enemies || (side === ATTACKERS) !== (charge?.is === "lit")) return null;
  if (left < (side === ATTACKERS ? PUTTING_OUT + 6 * SECOND : LIGHTING + 8 * SECOND) && !charge?.work) return "it is too late for them";
  return enemies <= 2 && men.length >= enemies + 2 ? `only ${enemies} of them live` : null;
}

/** @type {(view: View, man: Entity, why: string) => Cell} */
function nextPlace(view, man, why) {
  const dangers = view.charge ? [view.charge.at] : [];
  const from = recent(view, 20)[0] ?? man.at;
  const likely = Engine.savePositions({ from, threats: view.men.map(({ at }) => at), dangers, profile: view.charge ? "flee" : "hold", most: 16 });
  const options = likely.filter(({ at }) => !memory().swept.includes(`${at}`));
  options.forEach((it) => (it.terms.way_there = -Math.round(PER_CELL * distance(it.at, man.at))));
  options.forEach((it) => (it.score += it.terms.way_there));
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
  for (const man of hunters) {
    const note = noteOf(man);
    const noise = recent(view, 1).find((at) => distance(at, man.at) < 30);
    if (noise && (!note.sweep || distance(noise, note.sweep) > 6)) note.sweep = noise;
    note.sweep ??= nextPlace(view, man, why);
    note.site = null;
    go(man, note.sweep);
    if (distance(man.at, note.sweep) <= 4 && view.now >= (note.next ?? 0)) Object.assign(note, { sweep: null, next: view.now + SECOND });
  }
  return hunters;
}
