// Plays packs in Phaser. It reaches Phaser through the scene, so Phaser may be a module or a plain script.
/// <reference types="phaser" preserve="true" />

import { TextureCache } from "./cache.js";
import { Look } from "./look.js";
import { Player } from "./player.js";

/** @type {WeakMap<Phaser.Game, TextureCache<Phaser.Textures.Frame>>} */
const caches = new WeakMap();
/** @type {WeakMap<Phaser.Scene, Set<(milliseconds: number) => void>>} How to update each sprite of a scene. */
const updates = new WeakMap();
/** Phaser finds textures and frames by name. */
let namesMade = 0;

/**
 * The cache that all sprites of a game share.
 * @param {Phaser.Game} game
 * @returns {TextureCache<Phaser.Textures.Frame>}
 */
export function textureCache(game) {
  const known = caches.get(game);
  if (known) {
    return known;
  }
  const cache = new TextureCache((width, height) => createPage(game.textures, width, height));
  game.events.on("prerender", () => cache.upload());
  caches.set(game, cache);
  return cache;
}

/**
 * @param {Phaser.Textures.TextureManager} textures
 * @param {number} width
 * @param {number} height
 * @returns {import("./cache.js").Page<Phaser.Textures.Frame>}
 */
function createPage(textures, width, height) {
  const page = /** @type {Phaser.Textures.CanvasTexture} */ (
    textures.createCanvas(`tabor-${namesMade++}`, width, height)
  );
  return {
    context: page.context,
    add: ({ x, y, width, height }) =>
      /** @type {Phaser.Textures.Frame} */ (page.add(`tabor-${namesMade++}`, 0, x, y, width, height)),
    remove: (frame) => page.remove(frame.name),
    upload: () => page.refresh(),
    destroy: () => textures.remove(page),
  };
}

/** @param {Phaser.Scene} scene */
function updatesOf(scene) {
  const known = updates.get(scene);
  if (known) {
    return known;
  }
  /** @type {Set<(milliseconds: number) => void>} */
  const all = new Set();
  // After the scene's own update, so that a turn made there shows in the same frame.
  scene.events.on("postupdate", (/** @type {number} */ _time, /** @type {number} */ milliseconds) => {
    for (const update of all) {
      update(milliseconds * scene.anims.globalTimeScale);
    }
  });
  updates.set(scene, all);
  return all;
}

/**
 * Adds a playing sprite to a scene. Its position is its pivot. It plays while it is active and its scene runs.
 * @param {Phaser.Scene} scene
 * @param {import("./pack.js").Pack} pack
 * @param {import("./player.js").PlayerOptions & {x?: number, y?: number}} [options]
 * @returns {Phaser.GameObjects.Container & {readonly player: Player}}
 */
export function addSprite(scene, pack, { x = 0, y = 0, ...options } = {}) {
  const player = new Player(pack, options);
  const [shadow, body] = [0, 1].map(() => scene.make.image({ key: "__DEFAULT" }, false).setOrigin(0));
  const sprite = scene.add.container(x, y, [shadow, body]);
  const look = new Look(textureCache(scene.game), showOn(body), showOn(shadow));
  look.follow(player);

  /** @param {number} milliseconds */
  const update = (milliseconds) => {
    if (sprite.active) {
      player.advance(milliseconds);
    }
    // A listener may have destroyed the sprite.
    if (all.has(update)) {
      look.follow(player);
    }
  };
  const all = updatesOf(scene).add(update);
  sprite.once("destroy", () => {
    all.delete(update);
    look.release();
  });
  return Object.assign(sprite, { player });
}

/**
 * @param {Phaser.GameObjects.Image} image
 * @returns {import("./look.js").Show<Phaser.Textures.Frame>}
 */
function showOn(image) {
  return (frame, x, y, opacity) => {
    image.setTexture(frame?.texture.key ?? "__DEFAULT", frame?.name);
    image
      .setVisible(frame !== undefined)
      .setPosition(x, y)
      .setAlpha(opacity);
  };
}
