/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */
/** @typedef {{y: number, height: number, gaps: {x: number, width: number}[]}} Shelf */
export class Shelves {
    /**
     * @param {number} width
     * @param {number} height
     */
    constructor(width: number, height: number);
    get isEmpty(): boolean;
    /**
     * @param {number} width
     * @param {number} height
     * @returns {Rectangle | undefined}
     */
    take(width: number, height: number): Rectangle | undefined;
    /** @param {Rectangle} rectangle What `take` gave. */
    giveBack({ x, y, width }: Rectangle): void;
    #private;
}
export type Rectangle = {
    x: number;
    y: number;
    width: number;
    height: number;
};
export type Shelf = {
    y: number;
    height: number;
    gaps: {
        x: number;
        width: number;
    }[];
};
