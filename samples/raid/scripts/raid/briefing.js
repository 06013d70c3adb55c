// What each side is told, and those who watch.

import { ATTACKERS, BLAST, DEFENDERS, SECOND, SITE, otherSide } from "./terms.js";

/** `men` are each side's living. @type {(men: Record<PlayerId, Entity[]>) => void} */
export function brief(men) {
  const { round, isOver, ends, sites, charge, isChargeSeen, score, companies } = Engine.state;
  const left = isOver ? 0 : ends - Engine.tick();
  const clock = `${charge.is === "lit" ? "the fuse has" : "time left:"} ${Math.ceil(left / SECOND)} s`;
  const line = `Round ${round}    Blue ${score[ATTACKERS]} : ${score[DEFENDERS]} Red    ${men[ATTACKERS].length} against ${men[DEFENDERS].length}`;
  for (const side of [0, ATTACKERS, DEFENDERS]) {
    const known = side !== DEFENDERS || isChargeSeen ? charge : null;
    const label = charge.work > 0 ? (charge.is === "lit" ? "putting it out" : "lighting it") : "charge";
    const marks = [
      ...sites.map((/** @type {{name: string, at: Cell}} */ { name, at }) => ({ at, radius: SITE, label: name })),
      ...(known ? [{ at: known.at, radius: 1.2, label, isUrgent: true }] : []),
      ...(known?.is === "lit" ? [{ at: known.at, radius: BLAST, isUrgent: true }] : []),
    ];
    const money = companies[side]?.reduce((/** @type {number} */ sum, /** @type {{money: number}} */ man) => sum + man.money, 0);
    Engine.brief(side, {
      line: [line, ...(isOver ? [] : [clock]), ...(side ? [`${money} in the purses`] : [])].join("    "),
      marks,
      facts: side ? { round, isOver, left, sites, charge: known, enemies: men[otherSide(side)].length } : null,
    });
  }
}
