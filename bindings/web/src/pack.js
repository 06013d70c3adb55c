// Sprite packs: their frames, their animations, and decoding.

import { Handle, TaborError, bytesOf, loader, wholeNumber } from "./wasm.js";

const loadDecoder = loader(new URL("./packs.wasm", import.meta.url));

// As in `tabor.h`.
const NO_FRAME = 0xffffffff;
const PREMULTIPLY = 1;
const TEAM_COLOUR = 2;
const WHOLE_CANVAS = 4;
const FRAME_WORDS = 15;
const ANIMATION_WORDS = 7;

/**
 * A named point or box on a frame's canvas, such as a muzzle or a hit box. A point has no width and no height.
 * @typedef {{x: number, y: number, width: number, height: number}} Marker
 */

/**
 * The facts about a frame. To draw it standing at a point, put its pixels at that point plus
 * (x - pivotX, y - pivotY).
 * @typedef {object} Frame
 * @property {number} index
 * @property {string} name Its file's path under the source folder, with no extension.
 * @property {number} canvasWidth The size of the picture before it was trimmed.
 * @property {number} canvasHeight
 * @property {number} x The part of the canvas that is not clear. It is empty if the whole frame is clear.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} pivotX The point of the canvas that stands on the ground, or else its centre.
 * @property {number} pivotY
 * @property {boolean} hasPivot Whether the artist gave the pivot.
 * @property {number} imageId Frames with the same id decode to the same pixels, before team colour.
 * @property {number | undefined} teamMask The frame that marks this one's team colour.
 * @property {number | undefined} shadow The frame to draw beneath this one.
 * @property {number} shadowOpacity From 0 to 1.
 * @property {Record<string, Marker | undefined>} markers By name.
 * @property {boolean} takesTeamColour
 * @property {boolean} isLayer Whether this is another frame's mask or shadow, and is not drawn by itself.
 */

/**
 * An animation as seen facing one way.
 * @typedef {object} Direction
 * @property {string} name As the artist spelt it. Empty if the animation has no directions.
 * @property {number | undefined} heading Degrees clockwise from the top of the screen, if the name says.
 * @property {{frame: number, milliseconds: number}[]} steps
 */

/**
 * @typedef {object} Animation
 * @property {string} name
 * @property {boolean} loops Whether it starts again at its end, or stays on its last frame.
 * @property {Direction[]} directions
 * @property {{name: string, step: number}[]} events Each happens as its step begins.
 */

/**
 * @typedef {object} DecodeOptions
 * @property {number} [team] Paint the team's parts in this colour, 0xRRGGBB.
 * @property {boolean} [premultiply] Multiply red, green and blue by alpha.
 * @property {boolean} [wholeCanvas] Give the whole canvas, and not only the trimmed frame.
 * @property {Uint8Array | Uint8ClampedArray} [into] Decode into the start of this, and not into a new array.
 */

/**
 * Opens a pack (a `.tsp` file) and verifies its checksums. The first call loads the decoder.
 * @param {import("./wasm.js").Source | Promise<import("./wasm.js").Source>} source
 * @returns {Promise<Pack>}
 */
export async function openPack(source) {
  const [wasm, bytes] = await Promise.all([loadDecoder(), bytesOf(source)]);
  return new Pack(wasm, openHandle(wasm, bytes));
}

/**
 * @param {import("./wasm.js").Wasm} wasm
 * @param {Uint8Array} bytes
 */
function openHandle(wasm, bytes) {
  const { length } = bytes;
  const file = wasm.allocate(length);
  wasm.bytes(file, length).set(bytes);
  const status = wasm.c.tabor_pack_open(file, length, wasm.result);
  if (status !== 0) {
    wasm.c.tabor_free(file, length);
  }
  const [pack] = wasm.resultOf(status, 1);
  return new Handle(pack, () => {
    wasm.c.tabor_pack_close(pack);
    wasm.c.tabor_free(file, length);
  });
}

/** An open pack. Its frames stay packed in memory, and are decoded when they are asked for. */
export class Pack {
  #wasm;
  #handle;
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Map<string, Animation>} */
  #animations = new Map();

  /**
   * Use `openPack`.
   * @param {import("./wasm.js").Wasm} wasm
   * @param {Handle} handle
   */
  constructor(wasm, handle) {
    this.#wasm = wasm;
    this.#handle = handle;
    /** @readonly */
    this.frameCount = wasm.c.tabor_pack_frame_count(handle.address);
    /**
     * The size of an array that holds any trimmed frame.
     * @readonly
     */
    this.maxFrameBytes = wasm.c.tabor_pack_max_frame_bytes(handle.address);
  }

  /**
   * The number of the frame called `name`.
   * @param {string} name
   * @returns {number | undefined}
   */
  find(name) {
    const wasm = this.#wasm;
    const status = wasm.withArguments((pass) => wasm.c.tabor_pack_find(this.#handle.address, pass(name), wasm.result));
    return wasm.foundBy(status, 1)?.[0];
  }

  /**
   * The facts about a frame, by its number or its name.
   * @param {number | string} frame
   * @returns {Readonly<Frame>}
   */
  frame(frame) {
    const index = typeof frame === "string" ? this.find(frame) : wholeNumber(frame, "frame");
    if (index === undefined) {
      throw new TaborError("not-found", `the pack has no frame \`${frame}\``);
    }
    this.#frames[index] ??= Object.freeze(this.#readFrame(index));
    return this.#frames[index];
  }

  /**
   * @param {number} index
   * @returns {Frame}
   */
  #readFrame(index) {
    const wasm = this.#wasm;
    const words = wasm.resultOf(wasm.c.tabor_pack_frame(this.#handle.address, index, wasm.result), FRAME_WORDS);
    const [name, canvasWidth, canvasHeight, x, y, width, height, pivotX, pivotY, imageId, teamMask, shadow] = words;
    const markers = wasm.structures(words[12], words[13], 5);
    const [opacity, hasPivot, takesTeamColour, isLayer] = wasm.bytes(wasm.result + 4 * (FRAME_WORDS - 1), 4);
    return {
      index,
      name: wasm.text(name),
      canvasWidth,
      canvasHeight,
      x,
      y,
      width,
      height,
      pivotX: pivotX | 0,
      pivotY: pivotY | 0,
      hasPivot: hasPivot !== 0,
      imageId,
      teamMask: teamMask === NO_FRAME ? undefined : teamMask,
      shadow: shadow === NO_FRAME ? undefined : shadow,
      shadowOpacity: opacity / 255,
      markers: Object.fromEntries(
        markers.map(([name, x, y, width, height]) => [wasm.text(name), { x: x | 0, y: y | 0, width, height }]),
      ),
      takesTeamColour: takesTeamColour !== 0,
      isLayer: isLayer !== 0,
    };
  }

  /**
   * Decodes a frame as rows of red, green, blue and alpha bytes. With no options, that is the trimmed frame with
   * straight alpha. `x` and `y` are where the pixels lie on the canvas.
   * @param {number | string} frame Its number or its name.
   * @param {DecodeOptions} [options]
   * @returns {{x: number, y: number, width: number, height: number, pixels: Uint8ClampedArray<ArrayBuffer>}}
   */
  decode(frame, { team, premultiply, wholeCanvas, into } = {}) {
    const wasm = this.#wasm;
    const facts = this.frame(frame);
    const { x, y, width, height } = wholeCanvas
      ? { x: 0, y: 0, width: facts.canvasWidth, height: facts.canvasHeight }
      : facts;
    const length = 4 * width * height;
    if (into && into.length < length) {
      throw new TaborError("short-buffer", `\`into\` holds ${into.length} bytes and the frame needs ${length}`);
    }
    const colour = wholeNumber(team ?? 0, "team", 0xffffff);
    const flags =
      (premultiply ? PREMULTIPLY : 0) | (team === undefined ? 0 : TEAM_COLOUR) | (wholeCanvas ? WHOLE_CANVAS : 0);
    const pixels = into
      ? new Uint8ClampedArray(/** @type {ArrayBuffer} */ (into.buffer), into.byteOffset, length)
      : new Uint8ClampedArray(length);
    const rgba = wasm.allocate(length);
    try {
      wasm.check(wasm.c.tabor_pack_decode(this.#handle.address, facts.index, flags, colour, rgba, length, 0));
      pixels.set(wasm.pixels(rgba, length));
    } finally {
      wasm.c.tabor_free(rgba, length);
    }
    return { x, y, width, height, pixels };
  }

  /**
   * All animations, in order of name.
   * @returns {Readonly<Animation>[]}
   */
  get animations() {
    const wasm = this.#wasm;
    const pack = this.#handle.address;
    return Array.from({ length: wasm.c.tabor_pack_animation_count(pack) }, (_, index) =>
      this.#readAnimation(wasm.resultOf(wasm.c.tabor_pack_animation(pack, index, wasm.result), ANIMATION_WORDS)),
    );
  }

  /**
   * The animation called `name`.
   * @param {string} name
   * @returns {Readonly<Animation> | undefined}
   */
  animation(name) {
    if (this.#animations.has(name)) {
      return this.#animations.get(name);
    }
    const wasm = this.#wasm;
    const pack = this.#handle.address;
    const status = wasm.withArguments((pass) => wasm.c.tabor_pack_find_animation(pack, pass(name), wasm.result));
    const words = wasm.foundBy(status, ANIMATION_WORDS);
    return words && this.#readAnimation(words);
  }

  /** @param {number[]} words */
  #readAnimation([nameAddress, directions, directionCount, events, eventCount, loops]) {
    const wasm = this.#wasm;
    const name = wasm.text(nameAddress);
    const animation = this.#animations.get(name) ?? {
      name,
      loops: (loops & 0xff) !== 0,
      directions: wasm.structures(directions, directionCount, 4).map(([name, heading, steps, stepCount]) => ({
        name: wasm.text(name),
        heading: (heading | 0) < 0 ? undefined : heading,
        steps: wasm.structures(steps, stepCount, 2).map(([frame, milliseconds]) => ({ frame, milliseconds })),
      })),
      events: wasm.structures(events, eventCount, 2).map(([name, step]) => ({ name: wasm.text(name), step })),
    };
    this.#animations.set(name, animation);
    return animation;
  }

  /** Frees the pack's memory now, and not when it is collected. */
  close() {
    this.#handle.close();
  }
}
