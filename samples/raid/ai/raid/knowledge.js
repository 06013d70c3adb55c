// What a side knows: its briefing, and the enemies that its men have seen or heard.

import { distance, entities, length } from "scripts/geometry.js";
import { BEAT, SECOND, otherSide } from "scripts/raid/terms.js";

const MEMORY = 20 * SECOND;
/** Two signs that are nearer than this are of the same men. */
const SAME_PLACE = 10;

/**
 * @typedef {{at: Cell, tick: number}} Contact
 * @typedef {import("scripts/raid/terms.js").Facts & {side: PlayerId, now: number, men: Entity[], seen: Entity[], contacts: Contact[]}} View
 */

/** All that is kept through a round. @type {() => Record<string, any>} */
export const memory = () => Engine.state.round;

/** What is kept of one man through a round. @type {(man: Entity) => Record<string, any>} */
export const noteOf = (man) => (memory().men[man.id] ??= {});

/** Nothing between rounds. @type {() => View | null} */
export function look() {
  const [side, now] = [Engine.me(), Engine.tick()];
  /** @type {import("scripts/raid/terms.js").Facts | undefined} */
  const facts = Engine.briefing(side)?.facts;
  if (!facts || facts.isOver) return null;
  if (memory()?.number !== facts.round) {
    Engine.state.round = { number: facts.round, men: {}, contacts: [], swept: [] };
    Engine.order(side, [], { type: "avoid", zones: [] });
  }
  const [men, seen] = [side, otherSide(side)].map((player) => entities(Engine.find({ player, kind: "raider" })));
  const heard = men.flatMap(({ noise }) => (noise && now - noise.tick <= BEAT ? [noise] : []));
  /** @type {Contact[]} */
  const all = [...[...seen, ...heard].map(({ at }) => ({ at, tick: now })), ...memory().contacts];
  const isNew = (/** @type {Contact} */ { at, tick }, /** @type {number} */ place) =>
    now - tick < MEMORY && all.slice(0, place).every((newer) => distance(newer.at, at) >= SAME_PLACE);
  memory().contacts = all.filter(isNew).slice(0, 6);
  return men.length > 0 ? { ...facts, side, now, men, seen, contacts: memory().contacts } : null;
}

/** The length of the way, in cells. @type {(from: Cell, to: Cell) => number} */
export const walk = (from, to) => length(Engine.path(from, to));

/** The ticks that the soldier needs to run there. @type {(man: Entity, to: Cell) => number} */
export const ticksTo = (man, to) => (SECOND * walk(man.at, to)) / (Engine.kind(man.kind)?.speed || 1);

/** The newest first. @type {(view: View, seconds: number) => Cell[]} */
export const recent = ({ contacts, now }, seconds) => contacts.filter(({ tick }) => now - tick <= seconds * SECOND).map(({ at }) => at);
