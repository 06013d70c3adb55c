// Which peasant gathers what.

import { entities, least } from "scripts/geometry.js";
import { isTime } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** The shares of the peasants, before what is short or plentiful bends them. @type {Record<Resource, number>} */
const SHARES = { food: 46, wood: 24, stone: 9, gold: 7, iron: 9, coal: 5 };
const RESOURCES = /** @type {Resource[]} */ (Object.keys(SHARES));
const HANDS = { field: 4, mine: 6 };

/** How many peasants each resource should have. @type {(view: View, peasants: number) => Record<Resource, number>} */
export function wanted({ me }, peasants) {
  const weight = (/** @type {Resource} */ name) => SHARES[name] * (me.stock[name] > 1500 ? 0.3 : me.stock[name] < 150 ? 1.4 : 1);
  const total = RESOURCES.reduce((sum, name) => sum + weight(name), 0);
  return /** @type {any} */ (Object.fromEntries(RESOURCES.map((name) => [name, (peasants * weight(name)) / total])));
}

/** Where one more could work for it. @type {(view: View, resource: Resource) => Cell | null} */
function workplace(view, resource) {
  if (resource === "wood" || resource === "stone") {
    return (Engine.state[resource] ??= Engine.findResource(resource, view.home));
  }
  const kind = resource === "food" ? "field" : "mine";
  const hands = (/** @type {Cell} */ at) => Object.values(Engine.state.jobs).filter((job) => `${job.at}` === `${at}`).length;
  const suits = (/** @type {Entity} */ { at, isFinished }) =>
    isFinished && hands(at) < HANDS[kind] && (kind === "field" || `${Engine.state[resource]}` === `${at}`);
  return entities(view.own({ kind, near: view.home, within: 80 })).find(suits)?.at ?? null;
}

/** @type {(view: View) => void} */
export function runEconomy(view) {
  const peasants = view.own({ kind: "peasant" });
  const gathering = new Set(view.own({ kind: "peasant", task: "gather" }));
  const building = view.own({ kind: "peasant", task: "build" });
  /** @type {Record<number, {resource: Resource, at: Cell}>} */
  const jobs = Object.fromEntries(Object.entries(Engine.state.jobs).filter(([id]) => gathering.has(+id)));
  Engine.state.jobs = jobs;
  const goal = wanted(view, peasants.length);
  const hands = (/** @type {Resource} */ name) => Object.keys(jobs).map(Number).filter((id) => jobs[id].resource === name);
  const spare = (/** @type {Resource} */ name) => hands(name).length - goal[name];
  const free = peasants.filter((id) => !jobs[id] && !building.includes(id));
  const richest = least(RESOURCES, (name) => -spare(name)) ?? "wood";
  if (spare(richest) > 1.5 && isTime("reassign", 4)) {
    free.push(hands(richest)[0]);
    delete jobs[hands(richest)[0]];
  }
  for (const id of free.slice(0, 16)) {
    for (const resource of [...RESOURCES].sort((a, b) => spare(a) - spare(b))) {
      const at = workplace(view, resource);
      if (!at) continue;
      // Each to a tree of his own, and not all to one.
      const spread = () => (resource === "wood" || resource === "stone" ? Math.random() * 12 - 6 : 0);
      const near = /** @type {Cell} */ ([at[0] + spread(), at[1] + spread()]);
      const send = (/** @type {Cell} */ at) => Engine.order(view.me.id, [id], { type: "work", at }) === null;
      if (send(near) || send(at)) {
        jobs[id] = { resource, at };
        break;
      }
    }
  }
}
