// A skirmish bot. Its levels differ in ambition only: none sees or gets more than a person would.

import { command } from "./army.js";
import { runEconomy } from "./economy.js";
import { scout } from "./knowledge.js";
import { raid } from "./raids.js";
import { develop } from "./town.js";

/**
 * @typedef {object} Level
 * @property {number} peasants
 * @property {number} barracks
 * @property {number} stables
 * @property {number} towers
 * @property {number} army The most soldiers that it keeps.
 * @property {number} attack With so many it sets out.
 * @property {number} raiders
 * @property {boolean} researches
 */

/** @type {(level: Level) => void} */
export function play(level) {
  Engine.on("start", () => {
    Object.assign(Engine.state, { jobs: {}, threats: {}, prey: [], raiders: [], swept: [], later: {}, plan: "muster" });
  });
  Engine.every(2, () => {
    const view = scout();
    develop(level, view);
    runEconomy(view);
    raid(level, view);
    command(level, view);
  });
}
