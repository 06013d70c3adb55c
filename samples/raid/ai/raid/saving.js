// Saving: where each soldier goes, and what they do there.

import { distance } from "scripts/geometry.js";
import { ATTACKERS, BLAST, SECOND } from "scripts/raid/terms.js";
import { avoid, go, hold } from "./drill.js";
import { noteOf, recent } from "./knowledge.js";
import { beforeHelp, breakOff, helpFrom, isInContact, liesAhead } from "./retreat.js";

/** @typedef {import("./knowledge.js").View} View */

/** Places that score no worse than this below the best are as good. */
const AS_GOOD = 110;
/** Hunters learn, so a saver keeps so many cells from the last so many places that the side has used. */
const ELSEWHERE = 14;
const REMEMBERED = 20;
/** A saver picks by chance among so many, the nearest, since running is heard. */
const CHOICE = 48;
/** A soldier cannot turn their back on an enemy who is this near. */
const WALKED_IN = 24;
/** So few must expect hunters at once. */
const HUNTED = 2;
/** One who ducks out of a helper's way runs so long before they would turn to fight. */
const DASH = 4 * SECOND;
const WHY = {
  flee: "they must get out",
  hold: "the round is not decided, so they stay near",
  escort: "they stay near the carrier",
};
const WHY_CUT_OFF = "a defender from another site will come down the way home";

/** What a saver must get away from, if anything. @type {(view: View, man: Entity) => Cell | undefined} */
function dangerTo({ side, charge }, man) {
  const isLost = charge?.is === "lit" || (side === ATTACKERS && charge?.is === "dropped");
  return isLost ? charge.at : (noteOf(man).ranFrom ?? undefined);
}

/** @type {(view: View, man: Entity) => keyof WHY} */
function profileFor(view, man) {
  if (noteOf(man).cutOffFrom) return "hold";
  if (dangerTo(view, man)) return "flee";
  return view.side === ATTACKERS && view.charge?.carrier !== man.id ? "escort" : "hold";
}

/** Each wish in turn narrows the choice, unless it would leave none. @type {(view: View, all: SavePosition[], man: Entity) => SavePosition[]} */
function shortlist(view, all, man) {
  const { longSight } = Engine.map().spotRules;
  const { cutOffFrom } = noteOf(man);
  const chasedFrom = noteOf(man).ranFrom ?? (view.men.length <= HUNTED ? dangerTo(view, man) : undefined);
  /** @type {((spot: SavePosition, place: number, left: SavePosition[]) => boolean)[]} */
  const wishes = [
    ({ sightLine }) => sightLine < longSight,
    chasedFrom ? liesAhead(view, man, chasedFrom) : () => true,
    ...(cutOffFrom ? beforeHelp(man, cutOffFrom) : []),
    ({ terms }, _, left) => left.every((other) => !(other.terms.band > terms.band)),
    ({ score }, _, [best]) => score >= best.score - AS_GOOD,
    ({ at }) => (Engine.state.used ?? []).every((/** @type {Cell} */ old) => distance(old, at) > ELSEWHERE),
  ];
  let left = all;
  for (const wish of wishes) {
    const granted = left.filter(wish);
    if (granted.length > 0) left = granted;
  }
  return left.sort((a, b) => distance(a.at, man.at) - distance(b.at, man.at)).slice(0, CHOICE).sort((a, b) => b.score - a.score);
}

/** @type {(view: View, man: Entity, profile: keyof WHY, isMarkedOnly: boolean) => SavePosition | undefined} */
function choose(view, man, profile, isMarkedOnly) {
  const danger = dangerTo(view, man);
  const dangers = danger ? [danger] : [];
  const threats = [...recent(view, 20), ...dangers];
  const carrier = view.men.find(({ id }) => id === view.charge?.carrier);
  const ally = carrier && (noteOf(carrier).spot ?? carrier.at);
  const all = Engine.savePositions({ from: man.at, threats, dangers, ally, profile, most: isMarkedOnly ? undefined : 160 });
  const taken = view.men.map((other) => `${noteOf(other).spot}`);
  const good = shortlist(view, all.filter(({ at, isMarked }) => !taken.includes(`${at}`) && (isMarked || !isMarkedOnly)), man);
  const spot = good[Math.floor(Math.random() * good.length)];
  if (!spot) return undefined;
  Engine.state.used = [spot.at, ...(Engine.state.used ?? [])].slice(0, REMEMBERED);
  avoid(view.side, threats);
  const why = noteOf(man).cutOffFrom ? WHY_CUT_OFF : WHY[profile];
  Engine.explain(`hides a ${man.kind} at ${spot.at}`, why, [spot, ...good.filter((other) => other !== spot).slice(0, 7)]);
  return spot;
}

/** Whether a soldier may leave cover. In the blast, nobody can wait for calm. @type {(view: View, man: Entity) => boolean} */
const isClear = (view, man) =>
  (view.charge?.is === "lit" && distance(view.charge.at, man.at) < BLAST) || recent(view, 8).every((at) => distance(at, man.at) >= WALKED_IN);

/** @type {(view: View, man: Entity) => boolean} */
const isFound = (view, man) =>
  man.isFighting || recent(view, 1).some((at) => distance(at, man.at) < WALKED_IN && Engine.canSee(man.at, at));

/** @type {(view: View, habits: import("./play.js").Habits) => void} */
export function save(view, { isMarkedOnly }) {
  for (const man of view.men) {
    const note = noteOf(man);
    // Whoever meets them after that is on the move too, so it is better to shoot than to turn round.
    const isFirstFlight = !note.profile;
    if (isFirstFlight && isInContact(view, man) && breakOff(view, man)) continue;
    note.wayOut = null;
    // Those who are hunted cannot wait near the site for a helper to pass.
    if (isFirstFlight) note.cutOffFrom = (view.men.length > HUNTED && note.ranFrom && helpFrom(view, man)) || null;
    if (note.cutOffFrom && note.spot && view.now < note.choseAt + DASH) {
      go(man, note.spot, "move", note.facing);
      continue;
    }
    const profile = profileFor(view, man);
    if (isFound(view, man)) {
      if (note.spot) {
        Engine.explain(`turns the ${man.kind} at ${man.at} to fight`, "an enemy has walked in on them");
        Engine.order(view.side, [man.id], { type: "signal", name: "found" });
      }
      Object.assign(note, { spot: null, goal: null });
    } else if ((!note.spot || note.profile !== profile) && view.now >= (note.choseAt ?? 0) + SECOND && (isFirstFlight || view.seen.length === 0 || isClear(view, man))) {
      const spot = choose(view, man, profile, isMarkedOnly);
      Object.assign(note, { spot: spot?.at, facing: spot?.openDirections[0], profile, choseAt: view.now });
      if (spot) Engine.order(view.side, [man.id], { type: "signal", name: "hide", at: spot.at });
    }
    if (!note.spot && man.isMoving) Engine.order(view.side, [man.id], { type: "hold" });
    if (!note.spot || go(man, note.spot, view.side === ATTACKERS ? "advance" : "move", note.facing)) hold(man);
  }
}
