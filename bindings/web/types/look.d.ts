/**
 * Puts a texture on an image, with its top left corner at (`x`, `y`) from the pivot. With no texture, it hides the image.
 * @template Texture
 * @typedef {(texture: Texture | undefined, x: number, y: number, opacity: number) => void} Show
 */
/** @template Texture */
export class Look<Texture> {
    /**
     * @param {import("./cache.js").TextureCache<Texture>} cache
     * @param {Show<Texture>} showBody
     * @param {Show<Texture>} showShadow
     */
    constructor(cache: import("./cache.js").TextureCache<Texture>, showBody: Show<Texture>, showShadow: Show<Texture>);
    /** @param {import("./player.js").Player} player */
    follow({ pack, frame, team }: import("./player.js").Player): void;
    release(): void;
    #private;
}
/**
 * Puts a texture on an image, with its top left corner at (`x`, `y`) from the pivot. With no texture, it hides the image.
 */
export type Show<Texture> = (texture: Texture | undefined, x: number, y: number, opacity: number) => void;
