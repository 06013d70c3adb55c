// The leader: in each beat it looks, makes the call for all, and gives the orders that follow from it.

import { ATTACKERS, BEAT, SECOND } from "scripts/raid/terms.js";
import { attack } from "./attack.js";
import { makeCall } from "./call.js";
import { defend } from "./defence.js";
import { hunt } from "./hunting.js";
import { look } from "./knowledge.js";
import { save } from "./saving.js";

/** @typedef {{hunts: boolean, isMarkedOnly: boolean}} Habits */

/** @type {(habits: Habits) => void} */
export function play(habits) {
  Engine.every(BEAT / SECOND, () => {
    const view = look();
    if (!view) return;
    if (makeCall(view)) return save(view, habits);
    const hunters = habits.hunts ? hunt(view) : [];
    (view.side === ATTACKERS ? attack : defend)(view, view.men.filter((man) => !hunters.includes(man)));
  });
}
