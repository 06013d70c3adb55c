/// <reference types="phaser" preserve="true" />
/**
 * The cache that all sprites of a game share.
 * @param {Phaser.Game} game
 * @returns {TextureCache<Phaser.Textures.Frame>}
 */
export function textureCache(game: Phaser.Game): TextureCache<Phaser.Textures.Frame>;
/**
 * Adds a playing sprite to a scene. Its position is its pivot. It plays while it is active and its scene runs.
 * @param {Phaser.Scene} scene
 * @param {import("./pack.js").Pack} pack
 * @param {import("./player.js").PlayerOptions & {x?: number, y?: number}} [options]
 * @returns {Phaser.GameObjects.Container & {readonly player: Player}}
 */
export function addSprite(scene: Phaser.Scene, pack: import("./pack.js").Pack, { x, y, ...options }?: import("./player.js").PlayerOptions & {
    x?: number;
    y?: number;
}): Phaser.GameObjects.Container & {
    readonly player: Player;
};
import { TextureCache } from "./cache.js";
import { Player } from "./player.js";
