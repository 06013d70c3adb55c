// The rounds of a raid, and who wins them.

import { distance, entities } from "scripts/geometry.js";
import { brief } from "./briefing.js";
import { findSites, tendCharge } from "./charge.js";
import { arm, newCompany, payOut } from "./purses.js";
import { judgeRound, watchSavers } from "./referee.js";
import { ATTACKERS, BEAT, BLAST, DEFENDERS, ROUND, ROUNDS_TO_WIN, SECOND, otherSide } from "./terms.js";

const SIDES = [ATTACKERS, DEFENDERS];
const PAUSE_SECONDS = 3;

/** @type {() => Record<PlayerId, Entity[]>} */
const living = () => Object.fromEntries(SIDES.map((player) => [player, entities(Engine.find({ player, kind: "raider" }))]));

function beginRound() {
  const { state } = Engine;
  Engine.find({ kind: "raider" }).forEach(Engine.remove);
  for (const side of SIDES) {
    const [x, y] = Engine.player(side).start;
    /** @type {import("./purses.js").Man[]} */
    const men = state.companies[side];
    men.forEach(arm);
    men.forEach((man, place) => (man.id = Engine.spawn(man.kind, side, [x + 2 * place - 4, y + (place % 2)])));
    Engine.moveCamera([x, y], side);
  }
  const charge = { is: "carried", at: Engine.player(ATTACKERS).start, carrier: state.companies[ATTACKERS][0].id, work: 0 };
  Object.assign(state, { round: state.round + 1, isOver: false, ends: Engine.tick() + ROUND, charge, isChargeSeen: false, savers: {} });
  brief(living());
}

/** @type {(winner: PlayerId, how: string) => void} */
function endRound(winner, how) {
  const { state } = Engine;
  judgeRound(winner);
  state.isOver = true;
  state.score[winner] += 1;
  state.losses = { [winner]: 0, [otherSide(winner)]: state.losses[otherSide(winner)] + 1 };
  SIDES.forEach((side) => payOut(state.companies[side], state.losses[side]));
  Engine.say(`${winner === ATTACKERS ? "Blue" : "Red"} takes the round: ${how}.`);
  if (state.score[winner] === ROUNDS_TO_WIN) Engine.win(Engine.player(winner).team);
  else Engine.after(PAUSE_SECONDS, "round");
}

Engine.on("start", () => {
  const each = (/** @type {() => unknown} */ make) => Object.fromEntries(SIDES.map((side) => [side, make()]));
  Object.assign(Engine.state, { sites: findSites(), round: 0, score: each(() => 0), losses: each(() => 0), companies: each(newCompany) });
  beginRound();
});

Engine.onTimer("round", beginRound);

// The blast has its dead by the next tick, so the round is judged with them gone.
Engine.onTimer("blast", () => endRound(ATTACKERS, "the charge has blown"));

Engine.every(BEAT / SECOND, () => {
  const { state } = Engine;
  const men = living();
  if (!state.isOver) {
    const isOut = tendCharge(men[ATTACKERS], men[DEFENDERS]);
    const [isLit, isLate] = [state.charge.is === "lit", Engine.tick() >= state.ends];
    watchSavers(men);
    if (isOut) endRound(DEFENDERS, "the fuse is out");
    else if (men[DEFENDERS].length === 0) endRound(ATTACKERS, "no defender lives");
    else if (!isLit && men[ATTACKERS].length === 0) endRound(DEFENDERS, "no attacker lives");
    else if (!isLit && isLate) endRound(DEFENDERS, "the time is up");
    else if (isLate) {
      Object.values(men).flat().filter(({ at }) => distance(at, state.charge.at) <= BLAST).forEach(({ id, health }) => Engine.hurt(id, health));
      Engine.after(0, "blast");
    }
  }
  brief(men);
});
