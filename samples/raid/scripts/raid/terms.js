// The numbers that the rules and the bots both go by. Times are in ticks, and distances in cells.

export const SECOND = 25;
/** The rules and the bots each look at the game this often. */
export const BEAT = 8;

export const ATTACKERS = 1;
export const DEFENDERS = 2;
export const MEN = 5;
export const ROUNDS_TO_WIN = 13;

export const ROUND = 70 * SECOND;
export const LIGHTING = 3 * SECOND;
export const FUSE = 32 * SECOND;
export const PUTTING_OUT = 7 * SECOND;

export const SITE = 6;
/** From the charge, to pick it up or to put it out. */
export const ARM = 2.5;
export const BLAST = 30;

/**
 * What a side is told. Defenders learn where the charge is when they see it on the ground, or when it is lit.
 * @typedef {object} Facts
 * @property {number} round
 * @property {boolean} isOver
 * @property {number} left Until the round ends, or the charge blows.
 * @property {number} enemies How many of them live.
 * @property {{name: string, at: Cell}[]} sites
 * @property {Charge | null} charge
 *
 * @typedef {object} Charge
 * @property {"carried" | "dropped" | "lit"} is
 * @property {Cell} at
 * @property {EntityId | null} carrier
 * @property {number} work How long someone has been lighting it, or putting it out.
 */

/** @type {(side: PlayerId) => PlayerId} */
export const otherSide = (side) => ATTACKERS + DEFENDERS - side;
