// Compares what an engine drew of the musketeer with what Tabor decodes.

import { readFileSync } from "node:fs";
import { load, unpack } from "./installed.js";

export const BACKGROUND = [200, 180, 90];
export const TEAM = 0xd03a2f;
/** A screen is a row of square cells of this size. Each shows one frame, with its pivot at `FEET`. */
export const CELL = 96;
export const FEET = { x: 48, y: 64 };

/** Opens a pack. `plain` reads a frame's picture as `tabor unpack` writes it. */
export async function reference(path) {
  const musketeer = await (await load("tabor-web")).openPack(readFileSync(path));
  const plain = unpack(path);
  return { musketeer, plain, difference: (...place) => difference(musketeer, plain, ...place) };
}

/**
 * The largest difference in any channel between a cell of the screen and the painted frame over its shadow.
 * `isCompared` is asked about each pixel, by its number on the frame's canvas.
 */
function difference(musketeer, plain, screen, cell, index, isCompared = () => true) {
  const frame = musketeer.frame(index);
  const { pixels, width, height } = musketeer.decode(index, { team: TEAM, wholeCanvas: true });
  const layers = [
    [plain(musketeer.frame(frame.shadow).name).data, frame.shadowOpacity],
    [pixels, 1],
  ];
  const screenWidth = screen.length / 4 / CELL;
  let largest = 0;
  for (let at = 0; at < CELL * CELL; at++) {
    const [column, row] = [at % CELL, Math.floor(at / CELL)];
    const [x, y] = [column - FEET.x + frame.pivotX, row - FEET.y + frame.pivotY];
    let expected = BACKGROUND;
    if (x >= 0 && x < width && y >= 0 && y < height) {
      if (!isCompared(y * width + x)) continue;
      for (const [data, opacity] of layers) {
        const pixel = data.subarray(4 * (y * width + x));
        const alpha = (opacity * pixel[3]) / 255;
        expected = expected.map((under, channel) => under * (1 - alpha) + pixel[channel] * alpha);
      }
    }
    const seen = 4 * (row * screenWidth + cell * CELL + column);
    largest = Math.max(largest, ...expected.map((value, channel) => Math.abs(value - screen[seen + channel])));
  }
  return largest;
}
