/** @typedef {{x: number, y: number}} Cell (0, 0) is the top left one. */
/**
 * How much worse than plain distance some zones are to cross, in per cent by zone id. At 300, a path takes a detour of up
 * to three steps to spare one there.
 * @typedef {ReadonlyMap<number, number>} Danger
 */
/**
 * A save position: a place to hide in.
 * @typedef {object} Spot
 * @property {number} x
 * @property {number} y
 * @property {number[]} waysIn In degrees clockwise from the top of the map.
 * @property {number} sightLine The longest line of sight, in cells.
 */
/**
 * Builds zones from a game's own grid. The first call loads the module.
 * @param {object} grid
 * @param {number} grid.width
 * @param {number} grid.height
 * @param {ArrayLike<number | boolean>} grid.open For each cell, row by row: whether units can be there.
 * @param {ArrayLike<number>} [grid.costs] For each cell: the time that a step on it takes, from 10 to 10000 per cent of
 * that on plain ground. Paths take the quickest way.
 * @param {number} [grid.unitWidth] The side of the square of cells that a unit needs, from 1 to 16.
 * @param {number} [grid.zoneSize] Cells across a zone, from 8 to 500. The default gives about 700 zones.
 * @returns {Promise<Zones>}
 */
export function buildZones({ width, height, open, costs, unitWidth, zoneSize }: {
    width: number;
    height: number;
    open: ArrayLike<number | boolean>;
    costs?: ArrayLike<number> | undefined;
    unitWidth?: number | undefined;
    zoneSize?: number | undefined;
}): Promise<Zones>;
/**
 * Loads the zones of a `.nav` file.
 * @param {import("./wasm.js").Source | Promise<import("./wasm.js").Source>} source
 * @param {{medium?: "land" | "water", unitWidth?: number}} [options]
 * @returns {Promise<Zones>}
 */
export function loadZones(source: import("./wasm.js").Source | Promise<import("./wasm.js").Source>, { medium, unitWidth }?: {
    medium?: "land" | "water";
    unitWidth?: number;
}): Promise<Zones>;
export { TaborError };
/** A grid cut into zones for one kind of unit. */
export class Zones {
    /**
     * Use `buildZones` or `loadZones`.
     * @param {import("./wasm.js").Wasm} wasm
     * @param {number} status Of the call that made the zones.
     */
    constructor(wasm: import("./wasm.js").Wasm, status: number);
    /** @readonly */
    readonly width: number;
    /** @readonly */
    readonly height: number;
    /**
     * The id of a cell's zone, unless no unit can be there. An edit changes only the ids near it.
     * @param {Cell} cell
     * @returns {number | undefined}
     */
    zoneAt(cell: Cell): number | undefined;
    /**
     * The cell that can be reached from `from` and lies nearest to `to`, unless `from` is blocked.
     * @param {Cell} from
     * @param {Cell} to
     * @returns {Cell | undefined}
     */
    nearestReachable(from: Cell, to: Cell): Cell | undefined;
    /**
     * Whether the line between two cells touches no blocked cell. After an edit, it tells whether a path still holds.
     * @param {Cell} from
     * @param {Cell} to
     */
    isClear(from: Cell, to: Cell): boolean;
    /**
     * A short path, as the cells where it starts, bends and ends, unless there is no way.
     * @param {Cell} from
     * @param {Cell} to
     * @param {Danger} [danger]
     * @returns {Cell[] | undefined}
     */
    path(from: Cell, to: Cell, danger?: Danger): Cell[] | undefined;
    /**
     * Like `path` for each of `starts`, for far less work.
     * @param {readonly Cell[]} starts
     * @param {Cell} to
     * @param {Danger} [danger]
     * @returns {(Cell[] | undefined)[]}
     */
    groupPaths(starts: readonly Cell[], to: Cell, danger?: Danger): (Cell[] | undefined)[];
    /**
     * Opens and blocks cells, and repairs the zones and the save positions near them. By default, a blocked cell blocks
     * sight too. If any cell is off the grid, nothing changes.
     * @param {readonly (Cell & {open: boolean, blocksSight?: boolean})[]} edits
     */
    edit(edits: readonly (Cell & {
        open: boolean;
        blocksSight?: boolean;
    })[]): void;
    /**
     * Changes the costs of cells, and repairs the zones. If any cell is off the grid or any cost is out of range, nothing
     * changes.
     * @param {readonly (Cell & {cost: number})[]} costs
     */
    setCosts(costs: readonly (Cell & {
        cost: number;
    })[]): void;
    /**
     * Says what stands in the way of the eye, and finds the save positions.
     * @param {object} sight
     * @param {ArrayLike<number | boolean>} sight.blocksSight For each cell, row by row.
     * @param {ArrayLike<number>} [sight.heights] For each cell, in 256ths of a cell, up to 4095.
     * @param {{radius: number, longSight: number, sightLimit: number}} [sight.rules] In cells. The usual are 6, 16 and 40.
     */
    setSight({ blocksSight, heights, rules }: {
        blocksSight: ArrayLike<number | boolean>;
        heights?: ArrayLike<number> | undefined;
        rules?: {
            radius: number;
            longSight: number;
            sightLimit: number;
        } | undefined;
    }): void;
    /**
     * The save positions. Before `setSight`, they are the baked ones that are not blocked.
     * @returns {Spot[]}
     */
    spots(): Spot[];
    /**
     * The best save position, unless none will do. It needs `setSight`.
     * @param {"flee" | "hold" | "escort"} profile Far from the dangers, near where the soldier is, or near the ally.
     * @param {object} situation
     * @param {Cell} situation.from Where the soldier is.
     * @param {readonly Cell[]} [situation.enemies]
     * @param {readonly Cell[]} [situation.dangers] What is about to blow up.
     * @param {readonly Cell[]} [situation.taken] Places that others hold.
     * @param {Cell} [situation.ally]
     * @returns {Spot | undefined}
     */
    chooseSpot(profile: "flee" | "hold" | "escort", { from, enemies, dangers, taken, ally }: {
        from: Cell;
        enemies?: readonly Cell[] | undefined;
        dangers?: readonly Cell[] | undefined;
        taken?: readonly Cell[] | undefined;
        ally?: Cell | undefined;
    }): Spot | undefined;
    /** Frees the zones' memory now, and not when they are collected. */
    close(): void;
    #private;
}
/**
 * (0, 0) is the top left one.
 */
export type Cell = {
    x: number;
    y: number;
};
/**
 * How much worse than plain distance some zones are to cross, in per cent by zone id. At 300, a path takes a detour of up
 * to three steps to spare one there.
 */
export type Danger = ReadonlyMap<number, number>;
/**
 * A save position: a place to hide in.
 */
export type Spot = {
    x: number;
    y: number;
    /**
     * In degrees clockwise from the top of the map.
     */
    waysIn: number[];
    /**
     * The longest line of sight, in cells.
     */
    sightLine: number;
};
import { TaborError } from "./wasm.js";
