// The powder charge: carried, dropped, lit and put out.

import { along, distance, least, length } from "scripts/geometry.js";
import { ARM, ATTACKERS, BEAT, DEFENDERS, FUSE, LIGHTING, PUTTING_OUT, SITE } from "./terms.js";

/** The map's objects of the kind `site`. A map with none gets two, to either side of the defenders. @type {() => {name: string, at: Cell}[]} */
export function findSites() {
  const { objects, width, height } = Engine.map();
  const marked = objects.filter(({ kind }) => kind === "site");
  if (marked.length > 0) return marked.map(({ at, properties }, place) => ({ name: `${properties.name ?? place + 1}`, at }));
  const [from, to] = [ATTACKERS, DEFENDERS].map((side) => Engine.player(side).start);
  const way = Engine.path(from, to) ?? [from, to];
  const [x, y] = along(way, Math.min(110, 0.7 * length(way)));
  const reach = Math.min(40, width / 4, height / 4) / Math.max(1, distance(from, to));
  const zones = Engine.zones();
  return ["A", "B"].map((name, place) => {
    /** @type {Cell} */
    const wanted = [x + (2 * place - 1) * reach * (to[1] - from[1]), y - (2 * place - 1) * reach * (to[0] - from[0])];
    const near = zones.map(({ centre }) => centre).sort((a, b) => distance(a, wanted) - distance(b, wanted));
    return { name, at: near.slice(0, 40).find((at) => Engine.path(from, at)) ?? to };
  });
}

/** One beat. Returns whether it has been put out. @type {(attackers: Entity[], defenders: Entity[]) => boolean} */
export function tendCharge(attackers, defenders) {
  const { state } = Engine;
  /** @type {import("./terms.js").Charge} */
  const charge = state.charge;
  const isAtWork = (/** @type {Entity} */ man) => !man.isMoving && !man.isFighting;
  if (charge.is === "lit") {
    charge.work = defenders.some((man) => isAtWork(man) && distance(man.at, charge.at) <= ARM) ? charge.work + BEAT : 0;
    return charge.work >= PUTTING_OUT;
  }
  const finder = least(attackers.filter(({ at }) => distance(at, charge.at) <= ARM), ({ at }) => distance(at, charge.at));
  const carrier = attackers.find(({ id }) => id === charge.carrier) ?? finder;
  const site = carrier && state.sites.find((/** @type {{at: Cell}} */ { at }) => distance(at, carrier.at) <= SITE);
  const work = site && isAtWork(carrier) ? charge.work + BEAT : 0;
  state.charge = { is: carrier ? "carried" : "dropped", at: carrier?.at ?? charge.at, carrier: carrier?.id ?? null, work };
  state.isChargeSeen = !carrier && (state.isChargeSeen || defenders.some(({ at }) => distance(at, charge.at) < 40 && Engine.canSee(at, charge.at)));
  if (work >= LIGHTING) {
    Object.assign(state.charge, { is: "lit", carrier: null, work: 0 });
    Object.assign(state, { ends: Engine.tick() + FUSE, isChargeSeen: true });
    Engine.say(`The fuse is lit at ${site.name}!`);
  }
  return false;
}
