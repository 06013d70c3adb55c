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
export function openPack(source: import("./wasm.js").Source | Promise<import("./wasm.js").Source>): Promise<Pack>;
/** An open pack. Its frames stay packed in memory, and are decoded when they are asked for. */
export class Pack {
    /**
     * Use `openPack`.
     * @param {import("./wasm.js").Wasm} wasm
     * @param {Handle} handle
     */
    constructor(wasm: import("./wasm.js").Wasm, handle: Handle);
    /** @readonly */
    readonly frameCount: number;
    /**
     * The size of an array that holds any trimmed frame.
     * @readonly
     */
    readonly maxFrameBytes: number;
    /**
     * The number of the frame called `name`.
     * @param {string} name
     * @returns {number | undefined}
     */
    find(name: string): number | undefined;
    /**
     * The facts about a frame, by its number or its name.
     * @param {number | string} frame
     * @returns {Readonly<Frame>}
     */
    frame(frame: number | string): Readonly<Frame>;
    /**
     * Decodes a frame as rows of red, green, blue and alpha bytes. With no options, that is the trimmed frame with
     * straight alpha. `x` and `y` are where the pixels lie on the canvas.
     * @param {number | string} frame Its number or its name.
     * @param {DecodeOptions} [options]
     * @returns {{x: number, y: number, width: number, height: number, pixels: Uint8ClampedArray<ArrayBuffer>}}
     */
    decode(frame: number | string, { team, premultiply, wholeCanvas, into }?: DecodeOptions): {
        x: number;
        y: number;
        width: number;
        height: number;
        pixels: Uint8ClampedArray<ArrayBuffer>;
    };
    /**
     * All animations, in order of name.
     * @returns {Readonly<Animation>[]}
     */
    get animations(): Readonly<Animation>[];
    /**
     * The animation called `name`.
     * @param {string} name
     * @returns {Readonly<Animation> | undefined}
     */
    animation(name: string): Readonly<Animation> | undefined;
    /** Frees the pack's memory now, and not when it is collected. */
    close(): void;
    #private;
}
/**
 * A named point or box on a frame's canvas, such as a muzzle or a hit box. A point has no width and no height.
 */
export type Marker = {
    x: number;
    y: number;
    width: number;
    height: number;
};
/**
 * The facts about a frame. To draw it standing at a point, put its pixels at that point plus
 * (x - pivotX, y - pivotY).
 */
export type Frame = {
    index: number;
    /**
     * Its file's path under the source folder, with no extension.
     */
    name: string;
    /**
     * The size of the picture before it was trimmed.
     */
    canvasWidth: number;
    canvasHeight: number;
    /**
     * The part of the canvas that is not clear. It is empty if the whole frame is clear.
     */
    x: number;
    y: number;
    width: number;
    height: number;
    /**
     * The point of the canvas that stands on the ground, or else its centre.
     */
    pivotX: number;
    pivotY: number;
    /**
     * Whether the artist gave the pivot.
     */
    hasPivot: boolean;
    /**
     * Frames with the same id decode to the same pixels, before team colour.
     */
    imageId: number;
    /**
     * The frame that marks this one's team colour.
     */
    teamMask: number | undefined;
    /**
     * The frame to draw beneath this one.
     */
    shadow: number | undefined;
    /**
     * From 0 to 1.
     */
    shadowOpacity: number;
    /**
     * By name.
     */
    markers: Record<string, Marker | undefined>;
    takesTeamColour: boolean;
    /**
     * Whether this is another frame's mask or shadow, and is not drawn by itself.
     */
    isLayer: boolean;
};
/**
 * An animation as seen facing one way.
 */
export type Direction = {
    /**
     * As the artist spelt it. Empty if the animation has no directions.
     */
    name: string;
    /**
     * Degrees clockwise from the top of the screen, if the name says.
     */
    heading: number | undefined;
    steps: {
        frame: number;
        milliseconds: number;
    }[];
};
export type Animation = {
    name: string;
    /**
     * Whether it starts again at its end, or stays on its last frame.
     */
    loops: boolean;
    directions: Direction[];
    /**
     * Each happens as its step begins.
     */
    events: {
        name: string;
        step: number;
    }[];
};
export type DecodeOptions = {
    /**
     * Paint the team's parts in this colour, 0xRRGGBB.
     */
    team?: number | undefined;
    /**
     * Multiply red, green and blue by alpha.
     */
    premultiply?: boolean | undefined;
    /**
     * Give the whole canvas, and not only the trimmed frame.
     */
    wholeCanvas?: boolean | undefined;
    /**
     * Decode into the start of this, and not into a new array.
     */
    into?: Uint8Array<ArrayBufferLike> | Uint8ClampedArray<ArrayBufferLike> | undefined;
};
import { Handle } from "./wasm.js";
