// Saving: where each man goes, and what he does there.

import { distance } from "scripts/geometry.js";
import { ATTACKERS, SECOND } from "scripts/raid/terms.js";
import { avoid, go, hold } from "./drill.js";
import { noteOf, recent } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** Places that score no worse than this below the best are as good, and are taken in turn by chance. */
const AS_GOOD = 40;
/** A man who sees an enemy this near cannot turn his back. */
const WALKED_IN = 16;
const CALM = SECOND;
const WHY = {
  flee: "he must get out",
  hold: "the round is not decided, so he stays near",
  escort: "he stays near the carrier",
};

/** @type {(view: View, man: Entity) => keyof WHY} */
function profileFor({ side, charge }, man) {
  if (charge?.is === "lit" || (side === ATTACKERS && charge?.is === "dropped")) return "flee";
  return side === ATTACKERS && charge?.carrier !== man.id ? "escort" : "hold";
}

/** @type {(view: View, man: Entity, profile: keyof WHY, isMarkedOnly: boolean) => Cell | null} */
function choose(view, man, profile, isMarkedOnly) {
  const dangers = profile === "flee" && view.charge ? [view.charge.at] : [];
  const threats = [...recent(view, 12), ...dangers];
  const carrier = view.men.find(({ id }) => id === view.charge?.carrier);
  const ally = carrier && (noteOf(carrier).spot ?? carrier.at);
  const all = Engine.savePositions({ from: man.at, threats, dangers, ally, profile, most: isMarkedOnly ? undefined : 40 });
  const [taken, { longSight }] = [view.men.map((other) => `${noteOf(other).spot}`), Engine.map().spotRules];
  const free = all.filter(({ at, isMarked }) => !taken.includes(`${at}`) && (isMarked || !isMarkedOnly));
  const sheltered = free.filter(({ sightLine }) => sightLine <= longSight);
  const ranked = sheltered.length > 0 ? sheltered : free;
  const good = ranked.filter(({ score }) => score >= ranked[0].score - AS_GOOD);
  const spot = good[Math.floor(Math.random() * good.length)];
  if (!spot) return null;
  avoid(view.side, threats);
  Engine.explain(`hides a ${man.kind} at ${spot.at}`, WHY[profile], ranked.slice(0, Math.max(5, good.indexOf(spot) + 1)));
  return spot.at;
}

/** @type {(view: View, habits: import("./play.js").Habits) => void} */
export function save(view, { isMarkedOnly }) {
  for (const man of view.men) {
    const [note, profile] = [noteOf(man), profileFor(view, man)];
    if (man.isFighting || view.seen.some(({ at }) => distance(at, man.at) < WALKED_IN && Engine.canSee(man.at, at))) {
      if (note.spot) {
        Engine.explain(`turns the ${man.kind} at ${man.at} to fight`, "an enemy has walked in on him");
        Engine.order(view.side, [man.id], { type: "signal", name: "found" });
      }
      if (man.isMoving) Engine.order(view.side, [man.id], { type: "hold" });
      Object.assign(note, { spot: null, goal: null, calm: view.now + CALM });
    } else if ((!note.spot || note.profile !== profile) && view.now >= (note.calm ?? 0)) {
      Object.assign(note, { spot: choose(view, man, profile, isMarkedOnly), profile, calm: view.now + CALM });
      if (note.spot) Engine.order(view.side, [man.id], { type: "signal", name: "hide", at: note.spot });
    }
    if (note.spot ? go(man, note.spot, "move") : !man.isMoving) hold(man);
  }
}
