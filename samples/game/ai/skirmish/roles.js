// What each unit and building is good for, worked out from the definitions. So the bots play any mod.

import { least } from "scripts/geometry.js";

/** Cells a second from which a soldier counts as fast, and cells from which it counts as a shooter. */
const FAST = 5;
const FAR = 3;

/**
 * Each list has the names of the kinds of all nations.
 * @typedef {Record<"workers" | "soldiers" | "fast" | "shooters" | "fighters" | "casters" | "towers" | "trainers" | "walls", string[]>} Roles
 *
 * What one nation can make.
 * @typedef {object} Town
 * @property {Kind | undefined} worker
 * @property {Kind[]} soldiers
 * @property {Kind[]} buildings
 * @property {Kind | undefined} hall It trains workers.
 * @property {Kind | undefined} house
 * @property {Kind | undefined} mine
 * @property {Kind | undefined} tower
 * @property {Kind[]} barracks
 * @property {Kind[]} stables They train only the fast.
 * @property {Kind[]} foundries They train only those whose shots burst.
 */

/** Definitions never change while a module is loaded, so keeping them alters no game. @type {Map<string, any>} */
const known = new Map();

/** @type {<T>(name: string, make: () => T) => T} */
function once(name, make) {
  if (!known.has(name)) known.set(name, make());
  return known.get(name);
}

/** @type {(name: string) => Kind} */
export const kindOf = (name) => once(`kind ${name}`, () => /** @type {Kind} */ (Engine.kind(name)));

/** @type {() => Kind[]} */
export const allKinds = () => once("kinds", () => Engine.kinds().map(kindOf));

/** @type {(cost: Record<Resource, number>) => number} */
export const total = (cost) => Object.values(cost).reduce((sum, amount) => sum + amount, 0);

/** @type {(kinds: Kind[]) => string[]} */
export const namesOf = (kinds) => kinds.map(({ name }) => name);

/** @type {(kind: Kind) => boolean} */
const isSoldier = (kind) => !kind.isBuilding && !kind.isWorker && (kind.weapon !== null || kind.abilities.length > 0);

/** @type {(kind: Kind) => boolean} */
const isArtillery = (kind) => kind.weapon?.hasBlast ?? false;

/** The most that a kind should be of an army. @type {(kind: Kind) => number} */
export function shareOfArmy(kind) {
  if (isArtillery(kind) && kind.speed < FAST) return 0.04;
  if (!kind.weapon || kind.abilities.length > 0) return 0.12;
  if (kind.speed >= FAST) return 0.2;
  return kind.range >= FAR ? 0.5 : 1;
}

/** @type {() => Roles} */
export function roles() {
  const where = (/** @type {(kind: Kind) => boolean} */ holds) => namesOf(allKinds().filter(holds));
  const marches = (/** @type {Kind} */ kind) => isSoldier(kind) && kind.weapon !== null && kind.movesOn === "land" && !isArtillery(kind);
  return once("roles", () => ({
    workers: where((kind) => kind.isWorker),
    soldiers: where(isSoldier),
    fast: where((kind) => marches(kind) && kind.speed >= FAST),
    shooters: where((kind) => marches(kind) && kind.speed < FAST && kind.range >= FAR),
    fighters: where((kind) => marches(kind) && kind.speed < FAST && kind.range < FAR),
    casters: where((kind) => kind.abilities.length > 0),
    towers: where((kind) => kind.isBuilding && kind.weapon !== null),
    trainers: where((kind) => kind.trains.length > 0),
    walls: where((kind) => kind.form === "wall" || kind.form === "gate"),
  }));
}

/** @type {(nation: string) => Town} */
export function townOf(nation) {
  return once(`nation ${nation}`, () => {
    const own = /** @type {Nation} */ (Engine.nation(nation));
    const units = own.units.map(kindOf).filter((kind) => kind.movesOn !== "water");
    const buildings = own.buildings.map(kindOf).filter((kind) => kind.form !== "dock");
    const trainedAt = (/** @type {Kind} */ building) => units.filter(({ name }) => building.trains.includes(name));
    const hall = buildings.find((building) => trainedAt(building).some((kind) => kind.isWorker));
    const trainers = buildings.filter((building) => building !== hall && trainedAt(building).some(isSoldier));
    // The first is the barracks, whatever it trains, if there are no others.
    const trainsOnly = (/** @type {(kind: Kind) => boolean} */ holds) =>
      trainers.filter((building, place) => trainedAt(building).every(holds) && (place > 0 || trainers.length > 2));
    const foundries = trainsOnly(isArtillery);
    const stables = trainsOnly((kind) => kind.speed >= FAST).filter((building) => !foundries.includes(building));
    return {
      worker: units.find((kind) => kind.isWorker),
      soldiers: units.filter((kind) => isSoldier(kind) && buildings.some((building) => building.trains.includes(kind.name))),
      buildings,
      hall,
      house: least(buildings.filter(({ room }) => room > 0), ({ cost, room }) => total(cost) / room),
      mine: buildings.find(({ form }) => form === "mine"),
      tower: buildings.find(({ weapon }) => weapon !== null),
      barracks: trainers.filter((building) => !foundries.includes(building) && !stables.includes(building)),
      stables,
      foundries,
    };
  });
}
