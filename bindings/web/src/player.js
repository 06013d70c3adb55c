// Plays a pack's animations: which frame shows now, and which events have happened.

import { TaborError, wholeNumber } from "./wasm.js";

/**
 * @typedef {object} PlayerOptions
 * @property {string} [animation] What to play. The default is the pack's first animation, or else its first frame.
 * @property {number} [heading] Degrees clockwise from the top of the screen.
 * @property {number} [team] The team's colour, 0xRRGGBB.
 */

export class Player {
  /** @type {Readonly<import("./pack.js").Animation> | undefined} */
  #animation;
  #stillFrame = 0;
  #heading = 0;
  #direction = 0;
  #step = 0;
  /** Milliseconds since the step began. */
  #elapsed = 0;
  /** Whether the events of the step have been reported. */
  #hasBegun = false;
  #hasEnded = false;
  /** Counts the calls of `play` and `show`, so that `advance` notices one that a listener makes. */
  #plays = 0;

  /** How fast time passes for this player. 0 pauses it. */
  speed = 1;
  /** @type {((name: string) => void) | undefined} Called with the name of each event, as its step begins. */
  onEvent;
  /** @type {((animation: string) => void) | undefined} Called when an animation that does not loop has ended. */
  onEnd;

  /**
   * @param {import("./pack.js").Pack} pack
   * @param {PlayerOptions} [options]
   */
  constructor(pack, { animation = pack.animations[0]?.name, heading = 0, team } = {}) {
    /** @readonly */
    this.pack = pack;
    /** The team's colour, 0xRRGGBB, or nothing for the art's own colours. */
    this.team = team === undefined ? undefined : wholeNumber(team, "team", 0xffffff);
    this.heading = heading;
    if (animation !== undefined) {
      this.play(animation);
    }
  }

  /**
   * Starts an animation, so many milliseconds into it. The events of the steps that are skipped do not happen.
   * @param {string} name
   */
  play(name, milliseconds = 0) {
    const animation = this.pack.animation(name);
    if (!animation) {
      const names = this.pack.animations.map((other) => other.name).join(", ");
      throw new TaborError("not-found", `the pack has no animation \`${name}\`; it has ${names || "none"}`);
    }
    this.#start(animation);
    this.#pass(milliseconds, false);
  }

  /**
   * Stops playing, and shows one frame.
   * @param {number | string} frame Its number or its name.
   */
  show(frame) {
    this.#stillFrame = this.pack.frame(frame).index;
    this.#start(undefined);
  }

  /** @param {Readonly<import("./pack.js").Animation> | undefined} animation */
  #start(animation) {
    this.#animation = animation;
    this.#plays += 1;
    this.#step = 0;
    this.#elapsed = 0;
    this.#hasBegun = false;
    this.#hasEnded = false;
    this.#turn();
  }

  /** The name of the animation that is playing. */
  get animation() {
    return this.#animation?.name;
  }

  /** The number of the frame that shows now. */
  get frame() {
    return this.#animation ? this.#animation.directions[this.#direction].steps[this.#step].frame : this.#stillFrame;
  }

  /** Degrees clockwise from the top of the screen. The nearest direction shows, and turning does not restart it. */
  get heading() {
    return this.#heading;
  }

  set heading(degrees) {
    this.#heading = finite(degrees, "heading");
    this.#turn();
  }

  #turn() {
    const directions = this.#animation?.directions ?? [];
    let least = Infinity;
    this.#direction = 0;
    for (const [index, { heading }] of directions.entries()) {
      const apart = heading === undefined ? Infinity : Math.abs(heading - this.#heading) % 360;
      const turn = apart > 180 && apart < 360 ? 360 - apart : apart;
      if (turn < least) {
        least = turn;
        this.#direction = index;
      }
    }
    this.#step = Math.min(this.#step, (directions[this.#direction]?.steps.length ?? 1) - 1);
  }

  /**
   * Lets time pass, and calls `onEvent` and `onEnd`. The adapters call this for their sprites.
   * @param {number} milliseconds
   */
  advance(milliseconds) {
    this.#pass(milliseconds * this.speed, true);
  }

  /**
   * @param {number} milliseconds
   * @param {boolean} reports
   */
  #pass(milliseconds, reports) {
    const animation = this.#animation;
    const plays = this.#plays;
    if (!animation || this.#hasEnded) {
      return;
    }
    this.#elapsed += Math.max(0, finite(milliseconds, "milliseconds"));
    this.#skipWholeLoops(animation);
    while (this.#plays === plays) {
      if (reports && !this.#hasBegun) {
        this.#hasBegun = true;
        for (const { name } of animation.events.filter((event) => event.step === this.#step)) {
          this.onEvent?.(name);
        }
        continue;
      }
      const { steps } = animation.directions[this.#direction];
      if (this.#elapsed < steps[this.#step].milliseconds) {
        return;
      }
      if (this.#step === steps.length - 1 && !animation.loops) {
        if (reports) {
          this.#hasEnded = true;
          this.onEnd?.(animation.name);
        }
        return;
      }
      this.#elapsed -= steps[this.#step].milliseconds;
      this.#step = (this.#step + 1) % steps.length;
      this.#hasBegun = false;
    }
  }

  /**
   * After a long pause, such as in a hidden tab, at most two loops are played through.
   * @param {Readonly<import("./pack.js").Animation>} animation
   */
  #skipWholeLoops(animation) {
    const { steps } = animation.directions[this.#direction];
    if (animation.loops && this.#elapsed >= steps[this.#step].milliseconds) {
      const loop = steps.reduce((sum, step) => sum + step.milliseconds, 0);
      this.#elapsed = Math.min(this.#elapsed, loop + (this.#elapsed % loop));
    }
  }
}

/**
 * @param {number} value
 * @param {string} name
 */
function finite(value, name) {
  if (!Number.isFinite(value)) {
    throw new TaborError("bad-argument", `\`${name}\` is ${value}, and must be a number`);
  }
  return value;
}
