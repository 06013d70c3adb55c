/**
 * @typedef {object} PlayerOptions
 * @property {string} [animation] What to play. The default is the pack's first animation, or else its first frame.
 * @property {number} [heading] Degrees clockwise from the top of the screen.
 * @property {number} [team] The team's colour, 0xRRGGBB.
 */
export class Player {
    /**
     * @param {import("./pack.js").Pack} pack
     * @param {PlayerOptions} [options]
     */
    constructor(pack: import("./pack.js").Pack, { animation, heading, team }?: PlayerOptions);
    /** How fast time passes for this player. 0 pauses it. */
    speed: number;
    /** @type {((name: string) => void) | undefined} Called with the name of each event, as its step begins. */
    onEvent: ((name: string) => void) | undefined;
    /** @type {((animation: string) => void) | undefined} Called when an animation that does not loop has ended. */
    onEnd: ((animation: string) => void) | undefined;
    /** @readonly */
    readonly pack: import("./pack.js").Pack;
    /** The team's colour, 0xRRGGBB, or nothing for the art's own colours. */
    team: number | undefined;
    set heading(degrees: number);
    /** Degrees clockwise from the top of the screen. The nearest direction shows, and turning does not restart it. */
    get heading(): number;
    /**
     * Starts an animation, so many milliseconds into it. The events of the steps that are skipped do not happen.
     * @param {string} name
     */
    play(name: string, milliseconds?: number): void;
    /**
     * Stops playing, and shows one frame.
     * @param {number | string} frame Its number or its name.
     */
    show(frame: number | string): void;
    /** The name of the animation that is playing. */
    get animation(): string | undefined;
    /** The number of the frame that shows now. */
    get frame(): number;
    /**
     * Lets time pass, and calls `onEvent` and `onEnd`. The adapters call this for their sprites.
     * @param {number} milliseconds
     */
    advance(milliseconds: number): void;
    #private;
}
export type PlayerOptions = {
    /**
     * What to play. The default is the pack's first animation, or else its first frame.
     */
    animation?: string | undefined;
    /**
     * Degrees clockwise from the top of the screen.
     */
    heading?: number | undefined;
    /**
     * The team's colour, 0xRRGGBB.
     */
    team?: number | undefined;
};
