// Money. Each man has his own, and buys the best weapon that he can. One who lives keeps what he has.

import { MEN } from "./terms.js";

const WEAPONS = ["recruit", "fusilier", "marksman"];
const FIRST_PURSE = 800;
const FULLEST_PURSE = 6000;
const FOR_WINNING = 1900;
/** By the rounds lost in a row. */
const FOR_LOSING = [1200, 1600, 2000];

/** @typedef {{id: EntityId | null, kind: string, money: number}} Man */

/** @type {() => Man[]} */
export const newCompany = () => Array.from({ length: MEN }, () => ({ id: null, kind: WEAPONS[0], money: FIRST_PURSE }));

/** `losses` is 0 for the winners. @type {(men: Man[], losses: number) => void} */
export function payOut(men, losses) {
  for (const man of men) {
    const pay = losses === 0 ? FOR_WINNING : FOR_LOSING[Math.min(losses, FOR_LOSING.length) - 1];
    man.money = Math.min(FULLEST_PURSE, man.money + pay);
    if (man.id === null || !Engine.get(man.id)) man.kind = WEAPONS[0];
  }
}

/** @type {(man: Man) => void} */
export function arm(man) {
  const price = (/** @type {string} */ kind) => Engine.kind(kind)?.cost.gold ?? 0;
  const best = WEAPONS.filter((kind) => price(kind) <= man.money && price(kind) > price(man.kind)).pop();
  if (best) Object.assign(man, { kind: best, money: man.money - price(best) });
}
