// When a side gives a round up to keep its weapons. It only reckons, and asks the game nothing.

/** The chance that defenders leave a lit charge alone, by how many men they are down. */
const BY_DEFICIT = [0, 0.35, 0.65, 0.85, 0.95];
/** Per cent more when all have rifles to lose; and when the retake is a long run. */
const FOR_RIFLES = 50;
const FOR_A_LONG_RUN = 40;

/**
 * @typedef {object} Standing
 * @property {boolean} attacks
 * @property {number} men
 * @property {number} enemies
 * @property {boolean} isLit
 * @property {boolean} isTooLate To light the fuse, or to put it out.
 * @property {boolean} isChargeLost It lies nearer to a known defender than to any attacker.
 * @property {boolean} isLongRun
 * @property {number} rifles Their share.
 */

/** @type {(standing: Standing) => {chance: number, why: string, terms?: Record<string, number>}} */
export function odds({ attacks, men, enemies, isLit, isTooLate, isChargeLost, isLongRun, rifles }) {
  const count = `it is ${men} against ${enemies}`;
  if (men > enemies || (attacks && men === enemies)) return { chance: 0, why: count };
  if (men <= 2 && enemies >= 5) return { chance: 1, why: count };
  // One more loss, and the defenders would send hunters and cut off the way home.
  if (attacks && !isLit && men <= 3 && enemies >= 5) return { chance: 1, why: `${count}, and the way back is still open` };
  if (isTooLate) return { chance: 1, why: `${count}, and ${attacks ? "the clock is too short to light the fuse" : "the fuse cannot be reached in time"}` };
  if (isChargeLost) return { chance: 1, why: `${count}, and the charge lies nearer to a defender` };
  if (attacks || !isLit) return { chance: 0, why: `${count}, and the round can still be won` };
  // Bonuses scale the chance, so none makes something of nothing.
  const terms = { deficit: 100 * BY_DEFICIT[enemies - men], rifles: FOR_RIFLES * rifles, long_run: isLongRun ? FOR_A_LONG_RUN : 0 };
  const chance = Math.min(1, (terms.deficit / 100) * (1 + terms.rifles / 100) * (1 + terms.long_run / 100));
  return { chance, why: `${count} with the fuse lit`, terms };
}
