// The defenders' round: hold the sites and the middle, go to where the enemy shows, and retake a lit site.

import { along, distance, least, length } from "scripts/geometry.js";
import { ATTACKERS } from "scripts/raid/terms.js";
import { clearBlast, go, guard } from "./drill.js";
import { memory, noteOf, recent } from "./knowledge.js";

/** @typedef {import("./knowledge.js").View} View */

/** An enemy this near a site is going for it. */
const THREATENS = 42;

/** @type {(view: View) => void} */
function takePosts({ sites, men }) {
  const main = Engine.path(men[0].at, Engine.player(ATTACKERS).start) ?? [men[0].at];
  const last = Math.random() < 0.5 ? along(main, length(main) * 0.3) : sites[Math.floor(Math.random() * sites.length)].at;
  men.forEach((man, place) => (noteOf(man).home = place === 4 ? last : sites[place % sites.length].at));
}

/** @type {(view: View, men: Entity[]) => void} */
export function defend(view, men) {
  const { charge, sites } = view;
  if (charge?.is === "lit") {
    return men.filter((man) => !clearBlast(view, man)).forEach((man) => go(man, charge.at));
  }
  if (!noteOf(view.men[0]).home) takePosts(view);
  const [sign] = recent(view, 10);
  const site = sign && least(sites.filter(({ at }) => distance(at, sign) < THREATENS), ({ at }) => distance(at, sign));
  if (site && site.name !== memory().alarm?.name) {
    Engine.explain(`goes to ${site.name}`, `the enemy has shown at ${sign}`);
    memory().alarm = site;
  }
  const enemy = Engine.player(ATTACKERS).start;
  men.forEach((man) => guard(man, charge?.at ?? memory().alarm?.at ?? noteOf(man).home, enemy));
}
