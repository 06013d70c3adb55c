// Measures the saves for `tabor playtest`. It goes by the true game, and takes from a bot only its word for who saves where.

import { distance } from "scripts/geometry.js";
import { ATTACKERS, BLAST, DEFENDERS, otherSide } from "./terms.js";

/** The side of the squares that count as areas. A tight map's zones are so small that they would flatter. */
const AREA = 16;

/** @typedef {{side: PlayerId, spot: Cell | null, hasSaved: boolean, hasSettled: boolean}} Saver */

/** @type {() => Record<EntityId, Saver>} */
const savers = () => Engine.state.savers;

/** @type {(side: PlayerId, spot: Cell, from: Cell) => void} */
function judgeSpot(side, spot, from) {
  const { radius, longSight } = Engine.map().spotRules;
  const { charge } = Engine.state;
  // Every other degree, so that no lane is missed.
  const lines = Array.from({ length: 180 }, (_, step) => Engine.sightLine(spot, 2 * step, longSight + 1));
  Engine.measure("spots_on_long_lines", Math.max(...lines) > longSight);
  Engine.measure("blind_spots", Math.max(...lines) < radius, "sum");
  Engine.measure("spots_in_blast", charge.is === "lit" && distance(spot, charge.at) <= BLAST, "sum");
  if (side === DEFENDERS) {
    const [own, theirs] = [DEFENDERS, ATTACKERS].map((player) => distance(spot, Engine.player(player).start));
    Engine.measure("saves_across", theirs < own);
    if (charge.is === "lit") Engine.measure("distance_from_charge", distance(spot, charge.at));
    else Engine.measure("distance_from_post", distance(spot, from));
  }
}

Engine.on("signal", ({ player: side, ids, name, at }) => {
  if (Engine.state.isOver) return;
  // As they stood at the last beat, when the call was made.
  const { counts = {} } = Engine.state;
  if (name === "save") Engine.measure("saves_a_man_up", counts[side] > counts[otherSide(side)], "sum");
  if (name === "hide" && at) judgeSpot(side, at, Engine.get(ids[0])?.at ?? at);
  for (const id of ids) {
    // A man whom an enemy has walked in on still counts: only the leader's word takes him off the list.
    if (name === "fight") delete savers()[id];
    else savers()[id] = { side, spot: at, hasSaved: name === "hide" || Boolean(savers()[id]?.hasSaved), hasSettled: false };
  }
});

/** One beat. @type {(men: Record<PlayerId, Entity[]>) => void} */
export function watchSavers(men) {
  Engine.state.counts = { [ATTACKERS]: men[ATTACKERS].length, [DEFENDERS]: men[DEFENDERS].length };
  for (const { id, at, facing, isMoving, isFighting } of Object.values(men).flat()) {
    const saver = savers()[id];
    if (!saver?.spot || isMoving || distance(at, saver.spot) > 2) continue;
    const radius = (Engine.state.radius ??= Engine.map().spotRules.radius);
    Engine.measure("wall_aim", !isFighting && Engine.sightLine(at, facing, radius) < radius);
    if (saver.hasSettled) continue;
    saver.hasSettled = true;
    Engine.measure("save_areas", `${at.map((part) => Math.floor(part / AREA))}`, "distinct");
    Engine.plot("save positions", at);
    const enemies = men[otherSide(saver.side)].map((enemy) => distance(enemy.at, at));
    if (enemies.length > 0) Engine.measure("enemy_distance", Math.min(...enemies));
  }
}

/** @type {(winner: PlayerId) => void} */
export function judgeRound(winner) {
  Engine.measure("attacker_wins", winner === ATTACKERS);
  Engine.measure("rounds", 1, "sum");
  ["blind_spots", "spots_in_blast", "saves_a_man_up", "saves"].forEach((name) => Engine.measure(name, 0, "sum"));
  for (const [id, { hasSaved }] of Object.entries(savers())) {
    const lives = Engine.get(Number(id)) !== null;
    Engine.measure("called_alive", lives);
    if (hasSaved) Engine.measure("savers_alive", lives);
    Engine.measure("saves", hasSaved, "sum");
  }
}
