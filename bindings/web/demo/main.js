// Two armies of a thousand march at each other, fire a volley, and march back.

import { openPack } from "tabor-web";
import { engines } from "./engines.js";

const [WIDTH, HEIGHT] = [1600, 900];
const [RANKS, FILES] = [25, 40];
const TEAMS = [0xd03a2f, 0x2f6fd0];
const PIXELS_A_MILLISECOND = 0.03;
const MARCH_PIXELS = 120;

const engine = location.search === "?phaser" ? engines.phaser : engines.pixi;
const [stage, pack] = await Promise.all([
  engine(WIDTH, HEIGHT, 0x628448),
  openPack(fetch("/samples/game/sprites/musketeer.tsp")),
]);

/**
 * Adds a soldier, and gives the function that moves it.
 * @param {number} side
 * @param {number} rank
 * @param {number} file
 */
function enlist(side, rank, file) {
  const forward = side === 0 ? 1 : -1;
  const home = (side === 0 ? 0 : WIDTH) + forward * (30 + rank * 24 + (file % 2) * 12);
  const sprite = stage.add(pack, { x: home, y: 55 + file * 21, team: TEAMS[side] });
  const { player } = sprite;
  let way = 0;
  /** @param {number} newWay 1 is to the right. */
  const march = (newWay) => {
    way = newWay;
    player.heading = 90 * way;
    player.play("walk", Math.random() * 1000);
  };
  march(forward);
  player.onEnd = () => march(-forward);

  return (/** @type {number} */ milliseconds) => {
    sprite.x += way * PIXELS_A_MILLISECOND * milliseconds;
    const advance = (sprite.x - home) * forward;
    if (way === forward && advance > MARCH_PIXELS + file) {
      way = 0;
      player.play("attack");
    } else if (way === -forward && advance < 0) {
      march(forward);
    }
  };
}

// From the top down, so that nearer soldiers cover further ones.
const soldiers = Array.from({ length: 2 * RANKS * FILES }, (_, index) =>
  enlist(index % 2, (index >> 1) % RANKS, Math.floor(index / (2 * RANKS))),
);

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
stage.onTick((milliseconds) => {
  for (const move of soldiers) {
    move(milliseconds);
  }
  status.textContent = `${soldiers.length} soldiers in ${stage.name}, from ${stage.cache.bytes / 2 ** 20} MiB of textures`;
});
