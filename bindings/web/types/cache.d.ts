/**
 * A canvas that an engine uses as a texture. `Texture` is the engine's name for a part of it.
 * @template Texture
 * @typedef {object} Page
 * @property {Pick<CanvasRenderingContext2D, "clearRect" | "putImageData">} context
 * @property {(area: import("./shelves.js").Rectangle) => Texture} add
 * @property {(texture: Texture) => void} remove
 * @property {() => void} upload
 * @property {() => void} destroy
 */
/**
 * @template Texture
 * @typedef {{page: Page<Texture>, shelves: Shelves, bytes: number, hasChanged: boolean}} Sheet
 */
/**
 * A decoded frame.
 * @template Texture
 * @typedef {object} Entry
 * @property {Texture} texture
 * @property {number} users
 * @property {Sheet<Texture>} sheet
 * @property {import("./shelves.js").Rectangle} room
 * @property {() => void} forget
 */
/**
 * A texture cache of bounded size, for any number of packs. When it is full, the frames that were shown longest ago make
 * room. A frame that is on show is never dropped: if those alone need more than `maxBytes`, the cache grows and warns.
 * @template Texture
 */
export class TextureCache<Texture> {
    /** @param {(width: number, height: number) => Page<Texture>} createPage */
    constructor(createPage: (width: number, height: number) => Page<Texture>);
    set maxBytes(bytes: number);
    /** The most that the pages may take. It is 32 MiB at first. */
    get maxBytes(): number;
    /** What the pages take now. */
    get bytes(): number;
    /**
     * Gives a frame's texture, and decodes it if need be. It stays until `release`. A clear frame has none.
     * @param {import("./pack.js").Pack} pack
     * @param {number} frame
     * @param {number} [team]
     * @returns {Entry<Texture> | undefined}
     */
    acquire(pack: import("./pack.js").Pack, frame: number, team?: number): Entry<Texture> | undefined;
    /** @param {Entry<Texture> | undefined} entry What `acquire` gave. */
    release(entry: Entry<Texture> | undefined): void;
    /** Uploads the pages that have changed. The adapters call this before each frame is drawn. */
    upload(): void;
    /** Drops every frame that is not on show. */
    clear(): void;
    #private;
}
/**
 * A canvas that an engine uses as a texture. `Texture` is the engine's name for a part of it.
 */
export type Page<Texture> = {
    context: Pick<CanvasRenderingContext2D, "clearRect" | "putImageData">;
    add: (area: import("./shelves.js").Rectangle) => Texture;
    remove: (texture: Texture) => void;
    upload: () => void;
    destroy: () => void;
};
export type Sheet<Texture> = {
    page: Page<Texture>;
    shelves: Shelves;
    bytes: number;
    hasChanged: boolean;
};
/**
 * A decoded frame.
 */
export type Entry<Texture> = {
    texture: Texture;
    users: number;
    sheet: Sheet<Texture>;
    room: import("./shelves.js").Rectangle;
    forget: () => void;
};
import { Shelves } from "./shelves.js";
