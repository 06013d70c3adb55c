// Plays packs in PixiJS 8.

import { CanvasSource, Container, DOMAdapter, Rectangle, Sprite, Texture, Ticker } from "pixi.js";
import { TextureCache } from "./cache.js";
import { Look } from "./look.js";
import { Player } from "./player.js";

/**
 * @param {number} width
 * @param {number} height
 * @returns {import("./cache.js").Page<Texture>}
 */
function createPage(width, height) {
  const canvas = DOMAdapter.get().createCanvas(width, height);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const source = new CanvasSource({ resource: canvas });
  return {
    context,
    add: ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
    remove: (texture) => texture.destroy(),
    upload: () => source.update(),
    destroy: () => source.destroy(),
  };
}

/** The cache that all sprites share. */
export const textureCache = new TextureCache(createPage);

/** @type {Set<TaborSprite>} Those that the shared ticker plays. */
const ticking = new Set();

/** @param {Ticker} ticker */
function tick(ticker) {
  for (const sprite of ticking) {
    sprite.update(ticker.deltaMS);
  }
}

/** A playing sprite, whose position is its pivot. It plays until it is destroyed. */
export class TaborSprite extends Container {
  #look;

  /**
   * @param {import("./pack.js").Pack} pack
   * @param {import("./player.js").PlayerOptions & {x?: number, y?: number, autoUpdate?: boolean}} [options]
   * With `autoUpdate: false`, time passes only when you call `update`.
   */
  constructor(pack, { x = 0, y = 0, autoUpdate = true, ...options } = {}) {
    super({ x, y });
    /** @readonly */
    this.player = new Player(pack, options);
    const shadow = this.addChild(new Sprite());
    const body = this.addChild(new Sprite());
    this.#look = new Look(textureCache, showOn(body), showOn(shadow));
    this.#look.follow(this.player);
    this.onRender = () => textureCache.upload();
    if (autoUpdate) {
      if (ticking.size === 0) {
        Ticker.shared.add(tick);
      }
      ticking.add(this);
    }
  }

  /**
   * Lets time pass, and shows the player's frame.
   * @param {number} milliseconds
   */
  update(milliseconds) {
    this.player.advance(milliseconds);
    if (!this.destroyed) {
      this.#look.follow(this.player);
    }
  }

  /** @override Its textures belong to the cache, so it takes no options. */
  destroy() {
    if (ticking.delete(this) && ticking.size === 0) {
      Ticker.shared.remove(tick);
    }
    super.destroy({ children: true });
    this.#look.release();
  }
}

/**
 * @param {Sprite} image
 * @returns {import("./look.js").Show<Texture>}
 */
function showOn(image) {
  return (texture, x, y, opacity) => {
    image.texture = texture ?? Texture.EMPTY;
    image.visible = texture !== undefined;
    image.position.set(x, y);
    image.alpha = opacity;
  };
}
