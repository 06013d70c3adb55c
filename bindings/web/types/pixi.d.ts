/** The cache that all sprites share. */
export const textureCache: TextureCache<Texture<import("pixi.js").TextureSource<any>>>;
/** A playing sprite, whose position is its pivot. It plays until it is destroyed. */
export class TaborSprite extends Container<import("pixi.js").ContainerChild> {
    /**
     * @param {import("./pack.js").Pack} pack
     * @param {import("./player.js").PlayerOptions & {x?: number, y?: number, autoUpdate?: boolean}} [options]
     * With `autoUpdate: false`, time passes only when you call `update`.
     */
    constructor(pack: import("./pack.js").Pack, { x, y, autoUpdate, ...options }?: import("./player.js").PlayerOptions & {
        x?: number;
        y?: number;
        autoUpdate?: boolean;
    });
    /** @readonly */
    readonly player: Player;
    onRender: () => void;
    /**
     * Lets time pass, and shows the player's frame.
     * @param {number} milliseconds
     */
    update(milliseconds: number): void;
    /** @override Its textures belong to the cache, so it takes no options. */
    override destroy(): void;
    #private;
}
import { Texture } from "pixi.js";
import { TextureCache } from "./cache.js";
import { Container } from "pixi.js";
import { Player } from "./player.js";
