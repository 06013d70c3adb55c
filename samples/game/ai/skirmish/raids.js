// A few fast soldiers go round the enemy's soldiers, and take the workers whom nobody guards.

import { distance, entities, least, middle, towards } from "scripts/geometry.js";
import { terrainFor } from "./economy.js";
import { isTime, strengthNear } from "./knowledge.js";
import { roles } from "./roles.js";

/** A soldier this near a worker keeps it from capture, or soon will. */
const GUARD_REACH = 22;

/** @type {(level: import("./play.js").Level, view: import("./knowledge.js").View) => void} */
export function raid(level, view) {
  const { me, home, front } = view;
  const seen = entities(view.theirs({ kinds: roles().workers }).slice(0, 12)).map(({ at }) => at);
  const band = entities(Engine.state.raiders);
  const here = band.length > 0 ? middle(band.map(({ at }) => at)) : home;
  /** Where workers were last seen. @type {Cell[]} */
  const prey = [...seen, ...Engine.state.prey.filter((/** @type {Cell} */ at) => distance(at, here) > 15)].slice(0, 16);
  Object.assign(Engine.state, { prey, raiders: band.map(({ id }) => id) });
  const send = (/** @type {"move" | "advance"} */ type, /** @type {Cell} */ at) => Engine.order(me.id, Engine.state.raiders, { type, at });
  if (band.length === 0) {
    const fast = view.own({ kinds: roles().fast, near: home, within: 70 });
    if (level.raiders > 0 && fast.length >= level.raiders && Engine.peace() === 0 && Engine.state.plan === "muster" && isTime("raid", 60)) {
      Engine.state.raiders = fast.slice(0, level.raiders);
      Engine.order(me.id, Engine.state.raiders, { type: "form", shape: "loose" });
      Engine.explain("sends raiders", "workers may be at work with no guard");
    }
  } else if (strengthNear(here, 28) > band.length) {
    if (isTime("flight", 6)) {
      send("move", towards(here, home, 50));
      Engine.explain("pulls the raiders back", `${strengthNear(here, 28)} enemies are near the ${band.length}`);
    }
  } else if (Engine.tick() >= (Engine.state.later.flight ?? 0) && isTime("pounce", 4)) {
    const outskirts = prey.length > 0 ? [] : Object.keys(view.needs).filter((name) => terrainFor(view, name)).map((name) => Engine.findResource(name, front) ?? front);
    const goal = least([...prey, ...outskirts].filter((at) => strengthNear(at, GUARD_REACH) === 0 && distance(at, here) > 3), (at) => distance(at, here));
    if (goal) send(distance(goal, here) < 20 ? "advance" : "move", goal);
    if (goal && seen.includes(goal) && isTime("prey", 20)) Engine.explain(`raids the workers at ${goal}`, "no soldier is near them");
  }
}
