// What both adapters do to keep a sprite's two images, its body and its shadow, in step with its player.

/**
 * Puts a texture on an image, with its top left corner at (`x`, `y`) from the pivot. With no texture, it hides the image.
 * @template Texture
 * @typedef {(texture: Texture | undefined, x: number, y: number, opacity: number) => void} Show
 */

/** @template Texture */
export class Look {
  #cache;
  #showBody;
  #showShadow;
  /** @type {(import("./cache.js").Entry<Texture> | undefined)[]} */
  #held = [];
  #frame = -1;
  /** @type {number | undefined} */
  #team;

  /**
   * @param {import("./cache.js").TextureCache<Texture>} cache
   * @param {Show<Texture>} showBody
   * @param {Show<Texture>} showShadow
   */
  constructor(cache, showBody, showShadow) {
    this.#cache = cache;
    this.#showBody = showBody;
    this.#showShadow = showShadow;
  }

  /** @param {import("./player.js").Player} player */
  follow({ pack, frame, team }) {
    if (frame === this.#frame && team === this.#team) {
      return;
    }
    const facts = pack.frame(frame);
    const shadowFacts = pack.frame(facts.shadow ?? frame);
    const body = this.#cache.acquire(pack, frame, team);
    const shadow = facts.shadow === undefined ? undefined : this.#cache.acquire(pack, facts.shadow);
    this.#showBody(body?.texture, facts.x - facts.pivotX, facts.y - facts.pivotY, 1);
    this.#showShadow(shadow?.texture, shadowFacts.x - facts.pivotX, shadowFacts.y - facts.pivotY, facts.shadowOpacity);
    this.release();
    this.#held = [body, shadow];
    this.#frame = frame;
    this.#team = team;
  }

  release() {
    for (const entry of this.#held.splice(0)) {
      this.#cache.release(entry);
    }
  }
}
