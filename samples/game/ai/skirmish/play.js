// A skirmish bot. Its levels differ in ambition only: none sees or gets more than a person would.

import { useAbilities } from "./abilities.js";
import { command } from "./army.js";
import { bill, runEconomy } from "./economy.js";
import { scout } from "./knowledge.js";
import { pursueObjective } from "./objectives.js";
import { raid } from "./raids.js";
import { develop } from "./town.js";

/**
 * @typedef {object} Level
 * @property {number} peasants Its workers, of whatever kind.
 * @property {number} barracks
 * @property {number} stables Buildings that train only the fast.
 * @property {number} towers
 * @property {number} army The most soldiers that it keeps.
 * @property {number} attack With so many it sets out.
 * @property {number} raiders
 * @property {boolean} researches
 */

/** @type {(level: Level) => void} */
export function play(level) {
  Engine.on("start", () => {
    Object.assign(Engine.state, { jobs: {}, mines: {}, threats: {}, prey: [], raiders: [], swept: [], later: {}, plan: "muster" });
  });
  Engine.every(2, () => {
    const view = scout();
    view.needs = bill(level, view);
    develop(level, view);
    runEconomy(view);
    raid(level, view);
    if (!pursueObjective(view)) command(level, view);
    useAbilities(view);
  });
}
