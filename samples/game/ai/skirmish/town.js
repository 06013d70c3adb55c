// What to build, to train and to research.

import { distance, entities, least, towards } from "scripts/geometry.js";
import { depositsOf, farmFor, terrainFor, wanted } from "./economy.js";
import { isTime } from "./knowledge.js";
import { kindOf, namesOf, roles, shareOfArmy, total } from "./roles.js";

/**
 * @typedef {import("./knowledge.js").View} View
 * @typedef {import("./play.js").Level} Level
 * @typedef {{kind: Kind, near: Cell, why: string, ore?: Resource}} Wish
 */

const BUILDERS = 3;
/** A store is worth building by terrain that is further from one than this. */
const LONG_CARRY = 24;
/** It trains no shooters with less than this of what their shots use up. */
const AMMUNITION = 100;

/** In the order of need. @type {(level: Level, view: View) => Wish[]} */
function wishes(level, view) {
  const { me, home, front, own, town } = view;
  const { hall, house, mine, tower } = town;
  const count = (/** @type {(Kind | undefined)[]} */ ...kinds) => own({ kinds: kinds.flatMap((kind) => kind?.name ?? []) }).length;
  const rarest = (/** @type {Kind[]} */ kinds) => least(kinds, (kind) => count(kind));
  const workers = own({ kinds: roles().workers }).length;
  const growth = Math.min(1, workers / level.peasants);
  const behind = towards(home, front, -18);
  const before = towards(home, front, 20);
  /** @type {Wish[]} */
  const all = [];
  /** What it needs comes first. @type {(holds: unknown, kind: Kind | undefined, near: Cell, why: string, ore?: Resource) => void} */
  const wish = (holds, kind, near, why, ore) => {
    if (!holds || !kind) return;
    const need = kind.needs.map(kindOf).find((need) => count(need) === 0);
    all.push(need ? { kind: need, near: behind, why: `the ${kind.name} needs it` } : { kind, near, why, ore });
  };

  const rising = entities(own({ kinds: house ? [house.name] : [] })).filter((it) => !it.isFinished).length;
  const isCrowded = me.population + 6 * (1 + count(...town.barracks)) > me.room + (house?.room ?? 0) * rising;
  wish(count(hall) === 0, hall, home, "there is none");
  wish(isCrowded && me.room < 2 * (level.army + level.peasants), house, behind, `${me.population} of ${me.room} places are taken`);
  const hands = wanted(view, workers);
  const resources = Object.keys(hands).sort((a, b) => view.needs[b] - view.needs[a]);
  for (const resource of resources.filter((name) => !terrainFor(view, name))) {
    const farm = farmFor(view, resource);
    wish(farm && farm.workers * count(farm) < hands[resource], farm, home, `more should gather ${resource}`);
  }
  wish(count(...town.barracks) === 0, town.barracks[0], before, "there are none");
  for (const resource of resources) {
    const near = terrainFor(view, resource);
    const stores = town.buildings.filter(({ stores }) => stores.includes(resource));
    const store = least(stores, ({ cost }) => total(cost));
    const isFar = near && own({ kinds: namesOf(stores), near, within: LONG_CARRY }).length === 0;
    wish(isFar && store !== hall && count(store) < 2 && workers >= 15, store, towards(near ?? home, home, 7), `${resource} is far`);
  }
  for (const ore of resources) {
    const [deposit] = entities(Engine.find({ kinds: depositsOf(view, ore), near: home, within: 70 }).slice(0, 1));
    const mined = Engine.state.mines[ore];
    const isMined = mine && mined && own({ kind: mine.name, near: mined, within: 1 }).length > 0;
    wish(deposit && !isMined && growth > 0.35, mine, deposit?.at, `there is no ${ore}`, ore);
  }
  for (const source of town.buildings.filter((kind) => kind !== hall)) {
    const short = Object.keys(source.income).find((name) => me.stock[name] < 100 * source.income[name]);
    wish(short && count(source) < 2 * level.barracks * growth, source, behind, `${short} is short`);
  }
  const barracks = Math.max(Math.floor(level.barracks * growth + 0.2), growth > 0.7 ? town.barracks.length : 0);
  wish(count(...town.barracks) < barracks, rarest(town.barracks), before, "the town can keep more soldiers");
  wish(count(...town.stables) < Math.floor(level.stables * growth + 0.2), rarest(town.stables), before, "raids need speed");
  for (const need of town.soldiers.flatMap(({ needs }) => needs.map(kindOf))) {
    wish(growth > 0.7 && count(need) === 0, need, behind, "soldiers need it");
  }
  wish(growth > 0.9 && count(tower) < level.towers, tower, towards(home, front, count(tower) ? -14 : 12), "the workers need a guard");
  wish(growth > 0.9 && level.researches && count(...town.foundries) === 0, town.foundries[0], behind, "artillery breaks walls");
  return all;
}

/** @type {(view: View, near: Cell) => EntityId[]} */
function builders(view, near) {
  const building = view.own({ kinds: roles().workers, task: "build" });
  return view.own({ kinds: roles().workers, near }).filter((id) => !building.includes(id)).slice(0, BUILDERS);
}

/** The resource that buildings take most of. @type {(view: View) => Resource | undefined} */
const material = ({ me, town }) => least(Object.keys(me.stock), (name) => -town.buildings.reduce((sum, { cost }) => sum + cost[name], 0));

/** The first that can be paid for; what is needed more is saved for. @type {(level: Level, view: View) => void} */
function build(level, view) {
  const workers = view.own({ kinds: roles().workers, near: view.home });
  const busy = view.own({ kinds: roles().workers, task: "build" }).length;
  if (workers.length === 0 || busy > 3 + workers.length / 4) return;
  const [site] = isTime("sites", 20) && busy === 0 ? entities(view.own({ isBuilding: true })).filter((it) => !it.isFinished) : [];
  if (site) return void Engine.order(view.me.id, builders(view, site.at), { type: "work", at: site.at });
  const offers = Engine.offers(workers[0]);
  for (const { kind, near, why, ore } of wishes(level, view).filter((wish) => offers.includes(wish.kind.name))) {
    const short = Object.keys(kind.cost).filter((name) => view.me.stock[name] < kind.cost[name]);
    Engine.state.saving = kind !== view.town.hall && short.includes(material(view) ?? "") ? kind.name : null;
    if (Engine.state.saving) return;
    const at = short.length > 0 || !isTime(`${kind.name} ${ore}`, 4) ? null : ore ? near : Engine.findPlot(kind.name, view.me.id, near);
    if (at && Engine.order(view.me.id, builders(view, at), { type: "build", kind: kind.name, at }) === null) {
      if (ore) Engine.state.mines[ore] = at;
      return Engine.explain(`builds a ${kind.name}`, why);
    }
  }
  Engine.state.saving = null;
}

/** @type {(level: Level, view: View) => void} */
function train(level, view) {
  const { me, own, home, front, town } = view;
  const count = (/** @type {string} */ kind) => own({ kind }).length;
  const workers = own({ kinds: roles().workers }).length;
  const soldiers = own({ kinds: roles().soldiers }).length;
  // Soldiers must not take what the town grows by, unless it is to be lost without them.
  const isGrowing = workers < level.peasants && soldiers > 10 && Engine.state.plan !== "defend";
  const hasSpare = Object.entries(town.worker?.cost ?? {}).every(([name, amount]) => me.stock[name] >= amount * (isGrowing ? 5 : 1.2));
  const saved = Engine.state.saving && Engine.state.plan !== "defend" ? material(view) : undefined;
  const mainstay = Math.max(...town.soldiers.map(shareOfArmy));
  const wants = (/** @type {string} */ name) => {
    const kind = kindOf(name);
    const takesSavings = saved !== undefined && kind.cost[saved] > 0;
    if (kind.isWorker) return workers < level.peasants && !(takesSavings && workers > level.peasants / 2);
    const hasAmmunition = Object.entries(kind.weapon?.cost ?? {}).every(([used, amount]) => amount === 0 || me.stock[used] > AMMUNITION);
    const isNeeded = roles().soldiers.includes(name) && soldiers < level.army && count(name) <= (shareOfArmy(kind) / mainstay) * soldiers;
    return isNeeded && hasSpare && hasAmmunition && !takesSavings && kind.movesOn !== "water";
  };
  const kinds = [...roles().trainers, ...namesOf(town.buildings.filter(({ researches }) => researches.length > 0))];
  for (const { id, at, queue } of entities(own({ kinds })).filter((it) => it.isFinished && it.queue.length < 2)) {
    const offers = Engine.offers(id);
    const units = offers.filter((name) => kindOf(name));
    if (queue.length === 0 && !units.some((name) => kindOf(name).isWorker) && distance(at, home) < 100) {
      Engine.order(me.id, [id], { type: "move", at: towards(home, front, 34) });
    }
    const upgrade = offers.find((name) => !units.includes(name));
    if (upgrade && level.researches && workers > level.peasants / 2) Engine.order(me.id, [id], { type: "research", upgrade });
    const kind = least(units.filter(wants), count);
    const tryTraining = (/** @type {string | undefined} */ kind) => kind && Engine.order(me.id, [id], { type: "train", kind }) === null;
    if (kind && !tryTraining(kind)) tryTraining(units.filter(wants).find((other) => other !== kind));
  }
}

/** @type {(level: Level, view: View) => void} */
export function develop(level, view) {
  build(level, view);
  train(level, view);
}
