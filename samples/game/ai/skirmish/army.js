// The army: it forms up, defends the town, and when it is large enough goes for the enemy's.

import { along, distance, entities, least, length, middle, towards } from "scripts/geometry.js";
import { isTime } from "./knowledge.js";
import { roles } from "./roles.js";

/**
 * @typedef {import("./knowledge.js").View} View
 * @typedef {{at: Cell, members: EntityId[]}} Company
 */

const COMPANY = 12;
/** Enemies this near the start are in the town. */
const TOWN = 70;
/** The army marches in stages of so many cells, so that the fast and the slow arrive together. */
const STAGE = 45;

/** @type {(plan: string, why: string) => void} */
function decide(plan, why) {
  if (Engine.state.plan === plan) return;
  Engine.explain({ muster: "gathers the army", defend: "defends the town", attack: "attacks" }[plan] ?? plan, why);
  Object.assign(Engine.state, { plan, stage: null, later: { ...Engine.state.later, orders: 0 } });
}

/** Those of a kind who stand in no formation make one, and the rest follow loose. @type {(view: View) => Company[]} */
function formUp({ me, own, home }) {
  const formed = new Set([...Engine.formations(me.id).flatMap(({ members }) => members), ...Engine.state.raiders]);
  const { fighters, shooters, fast } = roles();
  for (const [kinds, size] of /** @type {const} */ ([[fighters, COMPANY], [shooters, COMPANY], [fast, COMPANY / 2]])) {
    const loose = own({ kinds, near: home, within: TOWN }).filter((id) => !formed.has(id));
    if (loose.length >= size && Engine.state.plan !== "defend") {
      Engine.order(me.id, loose, { type: "form", shape: "line" });
      loose.forEach((id) => formed.add(id));
    }
  }
  const loose = entities(own({ kinds: roles().soldiers }).filter((id) => !formed.has(id)));
  return [...Engine.formations(me.id), ...loose.map(({ id, at }) => ({ at, members: [id] }))];
}

/** Those who fight are left to it. @type {(view: View, companies: Company[], at: Cell, slack: number) => void} */
function march({ me }, companies, at, slack) {
  const isFree = (/** @type {Company} */ { members }) => !Engine.get(members[members.length >> 1])?.isFighting;
  const ids = companies.filter((it) => distance(it.at, at) > slack && isFree(it)).flatMap(({ members }) => members);
  if (ids.length > 0) Engine.order(me.id, ids, { type: "advance", at });
}

/** With nothing known to go for, it searches ever further from the enemy's start. @type {(view: View, from: Cell) => Cell} */
function search(view, from) {
  /** @type {Cell[]} */
  const swept = Engine.state.swept;
  if (Engine.state.sought && distance(Engine.state.sought, from) > 25 && !isTime("search", 90)) return Engine.state.sought;
  swept.push(from, ...(Engine.state.sought ? [Engine.state.sought] : []));
  swept.splice(0, swept.length - 60);
  const fresh = Engine.zones().filter(({ centre, links }) => links.length > 0 && swept.every((at) => distance(at, centre) > 35));
  Engine.state.later.search = Engine.tick() + 90 * 25;
  return (Engine.state.sought = least(fresh, ({ centre }) => distance(centre, view.front) + distance(centre, from) / 3)?.centre ?? view.front);
}

/** Something to destroy or take, or else a place to look. @type {(view: View, from: Cell) => {at: Cell, id?: EntityId}} */
function target(view, from) {
  const { soldiers, towers, trainers, workers } = roles();
  const known = entities([soldiers, towers, trainers, workers].flatMap((kinds) => view.theirs({ kinds, near: from }).slice(0, 1)));
  const worth = known.filter((it) => it.isBuilding || distance(it.at, from) < TOWN);
  return least(worth, ({ at }) => distance(at, from)) ?? { at: Engine.state.prey[0] ?? search(view, from) };
}

/** The piece of wall that can be got at and is least out of the way. @type {(view: View, from: Cell, to: Cell) => Entity | undefined} */
function breach(view, from, to) {
  const walls = [from, to].flatMap((near) => Engine.find({ kinds: roles().walls, near }).slice(0, 60));
  const friends = Engine.players().filter(({ team }) => team === view.me.team).map(({ id }) => id);
  const detour = (/** @type {Entity} */ { at }) => distance(from, at) + 1.2 * distance(at, to);
  const sorted = entities(walls).filter(({ player }) => !friends.includes(player)).sort((a, b) => detour(a) - detour(b));
  return sorted.find(({ at }) => Engine.path(from, towards(at, from, 2)));
}

/** @type {(view: View, companies: Company[]) => void} */
function attack(view, companies) {
  const ahead = least(companies.filter(({ members }) => members.length > 3), ({ at }) => distance(at, Engine.state.stage ?? view.front)) ?? companies[0];
  const body = companies.filter(({ at }) => distance(at, ahead.at) < 60);
  const [here] = entities(least(body, ({ at }) => distance(at, middle(body.map((it) => it.at))))?.members.slice(0, 1) ?? []);
  const goal = target(view, here.at);
  const path = Engine.path(here.at, goal.at, view.me.id);
  const wall = path ? undefined : breach(view, here.at, goal.at);
  if (wall) {
    if (isTime("breach", 30)) Engine.explain(`breaks the wall at ${wall.at}`, `there is no way round to ${goal.at}`);
    return void Engine.order(view.me.id, companies.flatMap(({ members }) => members), { type: "attack", target: wall.id });
  }
  const size = (/** @type {Company[]} */ some) => some.reduce((sum, { members }) => sum + members.length, 0);
  const stage = Engine.state.stage;
  const isThere = !stage || size(body.filter(({ at }) => distance(at, stage) < 32)) > 0.7 * size(body) || isTime("stage", 30);
  const isNear = length(path) < STAGE || !path;
  if (isThere || isNear) {
    Engine.state.stage = isNear ? goal.at : along(path, STAGE);
    Engine.state.later.stage = Engine.tick() + 30 * 25;
  }
  march(view, companies, Engine.state.stage, isNear ? 0 : 8);
}

/** @type {(level: import("./play.js").Level, view: View) => void} */
export function command(level, view) {
  const companies = formUp(view);
  const size = companies.reduce((sum, { members }) => sum + members.length, 0);
  const inside = view.soldiers.filter(({ at }) => distance(at, view.home) < TOWN);
  const intruders = Engine.peace() > 0 ? 0 : inside.reduce((sum, { count }) => sum + count, 0);
  // A town that can grow no further attacks with what it has, and so does one that has waited long.
  const enough = level.attack * Math.min(1, Math.max(0.15, 2 - Engine.tick() / (12 * 60 * 25)));
  const { plan } = Engine.state;
  if (size === 0 && view.own({ kinds: roles().trainers }).length === 0 && intruders > 0) {
    Engine.explain("gives up", "it has no soldier and nowhere to train one");
    return void Engine.order(view.me.id, view.own({}), { type: "destroy" });
  }
  if (intruders > (plan === "attack" ? size / 3 : 0)) decide("defend", `${intruders} enemies are in it`);
  else if (size >= enough && Engine.peace() === 0 && view.enemies.length > 0) decide("attack", `it has ${size} soldiers`);
  else if (plan === "defend" || size < enough / 3) decide("muster", plan === "defend" ? "the town is safe" : `only ${size} are left`);
  if (size === 0 || !isTime("orders", 4)) return;
  const guards = companies.filter(({ at }) => intruders > 0 && distance(at, view.home) < TOWN + 20);
  const nearest = least(inside, ({ at }) => distance(at, view.home));
  if (nearest && intruders > 0) march(view, Engine.state.plan === "defend" ? companies : guards, nearest.at, 0);
  const others = companies.filter((company) => !guards.includes(company));
  if (Engine.state.plan === "attack" && others.length > 0) attack(view, others);
  if (Engine.state.plan === "muster") march(view, companies, towards(view.home, view.front, 34), 30);
}
