// Which worker gathers what.

import { entities, least } from "scripts/geometry.js";
import { isTime } from "./knowledge.js";
import { allKinds, kindOf, namesOf, roles, shareOfArmy, total } from "./roles.js";

/** @typedef {import("./knowledge.js").View} View */

/** A stock that would pay for so many workers is plentiful, and one that would not pay for so many is short. */
const PLENTY = 30;
const SHORT = 3;
/** What a soldier is reckoned to use up: seconds of upkeep, and shots. */
const SERVICE = 360;
const SHOTS = 20;
/** Buildings come first, and so count for more than they cost. */
const BUILDING_WEIGHT = 2;

/** The building in which workers get a resource. @type {(view: View, resource: Resource) => Kind | undefined} */
export const farmFor = ({ town }, resource) => town.buildings.find(({ yields, form }) => yields === resource && form !== "mine");

/** @type {(view: View, resource: Resource) => string[]} */
export const depositsOf = ({ town }, resource) =>
  town.mine ? namesOf(allKinds().filter(({ form, yields }) => form === "deposit" && yields === resource)) : [];

/** The nearest terrain that yields a resource. @type {(view: View, resource: Resource) => Cell | null} */
export function terrainFor(view, resource) {
  const sources = (Engine.state.sources ??= {});
  if (!(resource in sources)) sources[resource] = Engine.findResource(resource, view.home);
  return sources[resource];
}

/** What a whole town and army would cost, in each resource that can be gathered. @type {(level: import("./play.js").Level, view: View) => Record<Resource, number>} */
export function bill(level, view) {
  const { worker, soldiers, house, mine, tower, barracks, stables } = view.town;
  const all = Object.keys(view.me.stock);
  const gathered = all.filter((name) => terrainFor(view, name) || farmFor(view, name) || depositsOf(view, name).length > 0);
  const sums = Object.fromEntries(gathered.map((name) => [name, 1]));
  /** @type {(kind: Kind | undefined, count: number) => void} */
  const add = (kind, count) => {
    if (!kind) return;
    for (const name of gathered) {
      const use = kind.upkeep[name] * SERVICE + (kind.weapon?.cost[name] ?? 0) * SHOTS;
      sums[name] += count * (kind.cost[name] * (kind.isBuilding ? BUILDING_WEIGHT : 1) + use);
    }
  };
  add(worker, level.peasants);
  const shares = soldiers.reduce((sum, kind) => sum + shareOfArmy(kind), 0);
  for (const kind of soldiers) add(kind, (level.army * shareOfArmy(kind)) / shares);
  add(house, (level.army + level.peasants) / (house?.room ?? 1));
  add(barracks[0], level.barracks);
  add(stables[0], level.stables);
  add(tower, level.towers);
  for (const name of gathered) add(depositsOf(view, name).length > 0 ? mine : farmFor(view, name), 1);
  return sums;
}

/** How many workers each resource should have. @type {(view: View, workers: number) => Record<Resource, number>} */
export function wanted({ me, town, needs }, workers) {
  const price = Math.max(10, total(town.worker?.cost ?? {}));
  const bend = (/** @type {number} */ stock) => (stock > PLENTY * price ? 0.3 : stock < SHORT * price ? 1.4 : 1);
  const weights = Object.fromEntries(Object.entries(needs).map(([name, need]) => [name, need * bend(me.stock[name])]));
  return Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, (workers * weight) / total(weights)]));
}

/** Where one more could work for it. @type {(view: View, resource: Resource) => Cell | null} */
function workplace(view, resource) {
  const hands = (/** @type {Cell} */ at) => Object.values(Engine.state.jobs).filter((job) => `${job.at}` === `${at}`).length;
  const suits = (/** @type {Entity} */ { at, kind, isFinished }) =>
    isFinished && hands(at) < kindOf(kind).workers && (kindOf(kind).form !== "mine" || `${Engine.state.mines[resource]}` === `${at}`);
  const kinds = [farmFor(view, resource), view.town.mine].flatMap((kind) => kind?.name ?? []);
  return terrainFor(view, resource) ?? entities(view.own({ kinds, near: view.home, within: 80 })).find(suits)?.at ?? null;
}

/** @type {(view: View) => void} */
export function runEconomy(view) {
  const kinds = roles().workers;
  const workers = view.own({ kinds });
  const gathering = new Set(view.own({ kinds, task: "gather" }));
  const building = view.own({ kinds, task: "build" });
  /** @type {Record<number, {resource: Resource, at: Cell}>} */
  const jobs = Object.fromEntries(Object.entries(Engine.state.jobs).filter(([id]) => gathering.has(+id)));
  Engine.state.jobs = jobs;
  const goal = wanted(view, workers.length);
  const resources = Object.keys(goal);
  const hands = (/** @type {Resource} */ name) => Object.keys(jobs).map(Number).filter((id) => jobs[id].resource === name);
  const spare = (/** @type {Resource} */ name) => hands(name).length - goal[name];
  const free = workers.filter((id) => !jobs[id] && !building.includes(id));
  const richest = least(resources, (name) => -spare(name));
  if (richest && spare(richest) > 1.5 && isTime("reassign", 4)) {
    free.push(hands(richest)[0]);
    delete jobs[hands(richest)[0]];
  }
  for (const id of free.slice(0, 16)) {
    for (const resource of [...resources].sort((a, b) => spare(a) - spare(b))) {
      const at = workplace(view, resource);
      if (!at) continue;
      // On terrain, each gets a place of its own.
      const spread = () => (terrainFor(view, resource) ? Math.random() * 12 - 6 : 0);
      const near = /** @type {Cell} */ ([at[0] + spread(), at[1] + spread()]);
      const send = (/** @type {Cell} */ at) => Engine.order(view.me.id, [id], { type: "work", at }) === null;
      if (send(near) || send(at)) {
        jobs[id] = { resource, at };
        break;
      }
    }
  }
}
