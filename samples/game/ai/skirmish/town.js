// What to build, to train and to research.

import { distance, entities, least, towards } from "scripts/geometry.js";
import { wanted } from "./economy.js";
import { isTime } from "./knowledge.js";

/**
 * @typedef {import("./knowledge.js").View} View
 * @typedef {import("./play.js").Level} Level
 * @typedef {{kind: string, near: Cell, why: string, ore?: Resource}} Wish
 */

const BUILDERS = 3;
/** A store is worth building by wood or stone that is further from one than this. */
const LONG_CARRY = 24;

/** In the order of need. @type {(level: Level, view: View) => Wish[]} */
function wishes(level, view) {
  const { me, home, front, own } = view;
  const count = (/** @type {string} */ kind) => own({ kind }).length;
  const peasants = count("peasant");
  const growth = Math.min(1, peasants / level.peasants);
  const [behind, before] = [towards(home, front, -18), towards(home, front, 20)];
  /** @type {Wish[]} */
  const all = [];
  const wish = (/** @type {boolean} */ holds, /** @type {Wish} */ one) => holds && all.push(one);
  const rising = entities(own({ kind: "house" })).filter((house) => !house.isFinished).length;
  const isCrowded = me.population + 6 * (1 + count("barracks")) > me.room + 25 * rising && me.room < 2 * (level.army + level.peasants);
  wish(count("hall") === 0, { kind: "hall", near: home, why: "there is none" });
  wish(isCrowded, { kind: "house", near: behind, why: `${me.population} of ${me.room} places are taken` });
  wish(4 * count("field") < wanted(view, peasants).food, { kind: "field", near: home, why: "more should reap" });
  wish(count("barracks") === 0, { kind: "barracks", near: before, why: "there are none" });
  for (const resource of ["wood", "stone"]) {
    const near = Engine.state[resource];
    const isFar = near && ["hall", "mill"].every((kind) => own({ kind, near, within: LONG_CARRY }).length === 0);
    wish(isFar && count("mill") < 2 && peasants >= 15, { kind: "mill", near: near && towards(near, home, 7), why: `${resource} is far` });
  }
  for (const ore of /** @type {Resource[]} */ (["iron", "gold", "coal"])) {
    const [deposit] = entities(Engine.find({ kind: ore, near: home, within: 70 }).slice(0, 1));
    const isMined = Engine.state[ore] && own({ kind: "mine", near: Engine.state[ore], within: 1 }).length > 0;
    wish(deposit && !isMined && growth > 0.35, { kind: "mine", near: deposit?.at, why: `there is no ${ore}`, ore });
  }
  wish(count("barracks") < Math.floor(level.barracks * growth + 0.2), { kind: "barracks", near: before, why: "the town can feed more" });
  wish(count("stable") < Math.floor(level.stables * growth + 0.2), { kind: "stable", near: before, why: "raids need horse" });
  wish(growth > 0.9 && count("tower") < level.towers, { kind: "tower", near: towards(home, front, count("tower") ? -14 : 12), why: "the peasants need a guard" });
  wish(growth > 0.9 && level.researches && count("foundry") === 0, { kind: "foundry", near: behind, why: "cannon break walls" });
  return all;
}

/** @type {(view: View, near: Cell) => EntityId[]} */
function builders(view, near) {
  const building = view.own({ kind: "peasant", task: "build" });
  return view.own({ kind: "peasant", near }).filter((id) => !building.includes(id)).slice(0, BUILDERS);
}

/** The first that can be paid for; what is needed more is saved for. @type {(level: Level, view: View) => void} */
function build(level, view) {
  const [hand] = view.own({ kind: "peasant", near: view.home });
  const busy = view.own({ kind: "peasant", task: "build" }).length;
  if (!hand || busy > 3 + view.own({ kind: "peasant" }).length / 4) return;
  const [site] = isTime("sites", 20) && busy === 0 ? entities(view.own({ isBuilding: true })).filter((it) => !it.isFinished) : [];
  if (site) return void Engine.order(view.me.id, builders(view, site.at), { type: "work", at: site.at });
  const offers = Engine.offers(hand);
  for (const { kind, near, why, ore } of wishes(level, view).filter((wish) => offers.includes(wish.kind))) {
    const costs = /** @type {[Resource, number][]} */ (Object.entries(Engine.kind(kind)?.cost ?? {}));
    const short = costs.filter(([name, amount]) => view.me.stock[name] < amount).map(([name]) => name);
    if (short.includes("wood") && kind !== "hall") return;
    const at = short.length > 0 || !isTime(`${kind} ${ore}`, 4) ? null : ore ? near : Engine.findPlot(kind, view.me.id, near);
    if (at && Engine.order(view.me.id, builders(view, at), { type: "build", kind, at }) === null) {
      if (ore) Engine.state[ore] = at;
      return Engine.explain(`builds a ${kind}`, why);
    }
  }
}

/** @type {(level: Level, view: View) => void} */
function train(level, { me, own, home, front }) {
  const count = (/** @type {string} */ kind) => own({ kind }).length;
  const [peasants, soldiers] = [count("peasant"), count("soldier")];
  // Soldiers must not eat what the town grows by, unless it is to be lost without them.
  const spare = me.stock.food - (peasants < level.peasants && soldiers > 10 && Engine.state.plan !== "defend" ? 250 : 60);
  const wants = (/** @type {string} */ kind) => {
    const { lineage, isWorker, range } = /** @type {Kind} */ (Engine.kind(kind));
    if (isWorker) return peasants < level.peasants;
    const share = lineage.includes("cannon") ? 0.04 : lineage.includes("cavalry") ? 0.2 : lineage.includes("musketeer") ? 0.5 : 1;
    const hasPowder = me.stock.coal > 100 || range < 3;
    return spare > 0 && soldiers < level.army && hasPowder && count(kind) <= share * soldiers;
  };
  const kinds = ["hall", "barracks", "stable", "foundry"];
  for (const { id, at, queue } of entities(kinds.flatMap((kind) => own({ kind }))).filter((it) => it.isFinished && it.queue.length < 2)) {
    const offers = Engine.offers(id);
    const units = offers.filter((name) => Engine.kind(name));
    if (queue.length === 0 && !units.includes("peasant") && distance(at, home) < 100) {
      Engine.order(me.id, [id], { type: "move", at: towards(home, front, 34) });
    }
    const upgrade = offers.find((name) => !units.includes(name));
    if (upgrade && level.researches && peasants > level.peasants / 2) Engine.order(me.id, [id], { type: "research", upgrade });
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
