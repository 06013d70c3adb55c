// Zones, paths and save positions.

import { Handle, TaborError, bytesOf, loader, wholeNumber } from "./wasm.js";

export { TaborError };

const loadZoner = loader(new URL("./zones.wasm", import.meta.url));

// As in `tabor.h`.
const MEDIA = ["land", "water"];
const SHORT_BUFFER = 3;
const SPOT_WORDS = 4;
const DEGREES_A_WAY_IN = 30;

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
export async function buildZones({ width, height, open, costs, unitWidth = 1, zoneSize = 0 }) {
  const sizes = Object.entries({ width, height, unitWidth, zoneSize }).map(([name, size]) => wholeNumber(size, name));
  const cells = flags(open, width * height, "open");
  const percents =
    costs && Uint16Array.from(forEachCell(costs, width * height, "costs"), (cost) => wholeNumber(cost, "cost", 0xffff));
  const wasm = await loadZoner();
  return new Zones(
    wasm,
    wasm.withArguments((pass) =>
      wasm.c.tabor_zones_build_with_costs(pass(cells), percents ? pass(percents) : 0, ...sizes, wasm.result),
    ),
  );
}

/**
 * Loads the zones of a `.nav` file.
 * @param {import("./wasm.js").Source | Promise<import("./wasm.js").Source>} source
 * @param {{medium?: "land" | "water", unitWidth?: number}} [options]
 * @returns {Promise<Zones>}
 */
export async function loadZones(source, { medium = "land", unitWidth = 1 } = {}) {
  const [wasm, bytes] = await Promise.all([loadZoner(), bytesOf(source)]);
  if (!MEDIA.includes(medium)) {
    throw new TaborError("bad-argument", `\`medium\` is ${medium}, and must be "land" or "water"`);
  }
  const units = [MEDIA.indexOf(medium), wholeNumber(unitWidth, "unitWidth")];
  return new Zones(
    wasm,
    wasm.withArguments((pass) => wasm.c.tabor_zones_load(pass(bytes), bytes.length, ...units, wasm.result)),
  );
}

/** A grid cut into zones for one kind of unit. */
export class Zones {
  #wasm;
  #handle;

  /**
   * Use `buildZones` or `loadZones`.
   * @param {import("./wasm.js").Wasm} wasm
   * @param {number} status Of the call that made the zones.
   */
  constructor(wasm, status) {
    const [address] = wasm.resultOf(status, 1);
    this.#wasm = wasm;
    this.#handle = new Handle(address, wasm.c.tabor_zones_free.bind(null, address));
    /** @readonly */
    this.width = wasm.c.tabor_zones_width(address);
    /** @readonly */
    this.height = wasm.c.tabor_zones_height(address);
  }

  /**
   * The id of a cell's zone, unless no unit can be there. An edit changes only the ids near it.
   * @param {Cell} cell
   * @returns {number | undefined}
   */
  zoneAt(cell) {
    return this.#wasm.foundBy(this.#ask("tabor_zones_zone_at", [cell]), 1)?.[0];
  }

  /**
   * The cell that can be reached from `from` and lies nearest to `to`, unless `from` is blocked.
   * @param {Cell} from
   * @param {Cell} to
   * @returns {Cell | undefined}
   */
  nearestReachable(from, to) {
    const words = this.#wasm.foundBy(this.#ask("tabor_zones_nearest_reachable", [from, to]), 2);
    return words && { x: words[0], y: words[1] };
  }

  /**
   * Whether the line between two cells touches no blocked cell. After an edit, it tells whether a path still holds.
   * @param {Cell} from
   * @param {Cell} to
   */
  isClear(from, to) {
    const [word] = this.#wasm.resultOf(this.#ask("tabor_zones_is_clear", [from, to]), 1);
    return (word & 0xff) !== 0;
  }

  /**
   * Calls a function that takes the zones, some cells and a result.
   * @param {string} name
   * @param {Cell[]} cells
   */
  #ask(name, cells) {
    const wasm = this.#wasm;
    return wasm.withArguments((pass) =>
      wasm.c[name](this.#handle.address, ...cells.map(toWords).map(pass), wasm.result),
    );
  }

  /**
   * A short path, as the cells where it starts, bends and ends, unless there is no way.
   * @param {Cell} from
   * @param {Cell} to
   * @param {Danger} [danger]
   * @returns {Cell[] | undefined}
   */
  path(from, to, danger) {
    const wasm = this.#wasm;
    return wasm.withArguments((pass) => {
      const ends = [pass(toWords(from)), pass(toWords(to))];
      this.#withDanger(danger, (danger) => wasm.c.tabor_zones_path(this.#handle.address, ...ends, danger, wasm.result));
      return this.#takePath(wasm.result);
    });
  }

  /**
   * Like `path` for each of `starts`, for far less work.
   * @param {readonly Cell[]} starts
   * @param {Cell} to
   * @param {Danger} [danger]
   * @returns {(Cell[] | undefined)[]}
   */
  groupPaths(starts, to, danger) {
    const wasm = this.#wasm;
    return wasm.withArguments((pass) => {
      const ends = [pass(starts.flatMap(toWords)), starts.length, pass(toWords(to))];
      const paths = pass(new Uint8Array(8 * starts.length));
      this.#withDanger(danger, (danger) =>
        wasm.c.tabor_zones_group_paths(this.#handle.address, ...ends, danger, paths),
      );
      return starts.map((_, index) => this.#takePath(paths + 8 * index));
    });
  }

  /**
   * @param {Danger | undefined} danger
   * @param {(danger: number) => number} call Gives a status.
   */
  #withDanger(danger, call) {
    const wasm = this.#wasm;
    const [address] = wasm.resultOf(wasm.c.tabor_danger_new(wasm.result), 1);
    try {
      for (const [zone, percent] of danger ?? []) {
        wasm.check(
          wasm.c.tabor_danger_set(address, wholeNumber(zone, "zone"), wholeNumber(percent, "percent", 0xffff)),
        );
      }
      wasm.check(call(address));
    } finally {
      wasm.c.tabor_danger_free(address);
    }
  }

  /** @param {number} path */
  #takePath(path) {
    const [points, count] = this.#wasm.words(path, 2);
    const cells = this.#wasm.structures(points, count, 2).map(([x, y]) => ({ x, y }));
    this.#wasm.c.tabor_path_free(path);
    return count === 0 ? undefined : cells;
  }

  /**
   * Opens and blocks cells, and repairs the zones and the save positions near them. By default, a blocked cell blocks
   * sight too. If any cell is off the grid, nothing changes.
   * @param {readonly (Cell & {open: boolean, blocksSight?: boolean})[]} edits
   */
  edit(edits) {
    const wasm = this.#wasm;
    const words = edits.flatMap((edit) => [
      ...toWords(edit),
      (edit.open ? 1 : 0) | ((edit.blocksSight ?? !edit.open) ? 0x100 : 0),
    ]);
    wasm.check(wasm.withArguments((pass) => wasm.c.tabor_zones_edit(this.#handle.address, pass(words), edits.length)));
  }

  /**
   * Changes the costs of cells, and repairs the zones. If any cell is off the grid or any cost is out of range, nothing
   * changes.
   * @param {readonly (Cell & {cost: number})[]} costs
   */
  setCosts(costs) {
    const wasm = this.#wasm;
    const words = costs.flatMap((cell) => [...toWords(cell), wholeNumber(cell.cost, "cost")]);
    wasm.check(
      wasm.withArguments((pass) => wasm.c.tabor_zones_set_costs(this.#handle.address, pass(words), costs.length)),
    );
  }

  /**
   * Says what stands in the way of the eye, and finds the save positions.
   * @param {object} sight
   * @param {ArrayLike<number | boolean>} sight.blocksSight For each cell, row by row.
   * @param {ArrayLike<number>} [sight.heights] For each cell, in 256ths of a cell, up to 4095.
   * @param {{radius: number, longSight: number, sightLimit: number}} [sight.rules] In cells. The usual are 6, 16 and 40.
   */
  setSight({ blocksSight, heights, rules }) {
    const wasm = this.#wasm;
    const count = this.width * this.height;
    const blocks = flags(blocksSight, count, "blocksSight");
    const ground =
      heights &&
      Uint16Array.from(forEachCell(heights, count, "heights"), (height) => wholeNumber(height, "height", 0xffff));
    const distances =
      rules && [rules.radius, rules.longSight, rules.sightLimit].map((cells) => wholeNumber(cells, "rules"));
    const status = wasm.withArguments((pass) =>
      wasm.c.tabor_zones_set_sight(
        this.#handle.address,
        pass(blocks),
        ground ? pass(ground) : 0,
        distances ? pass(distances) : 0,
      ),
    );
    wasm.check(status);
  }

  /**
   * The save positions. Before `setSight`, they are the baked ones that are not blocked.
   * @returns {Spot[]}
   */
  spots() {
    const wasm = this.#wasm;
    const zones = this.#handle.address;
    if (wasm.c.tabor_zones_spots(zones, 0, 0, wasm.result) !== SHORT_BUFFER) {
      return [];
    }
    const [count] = wasm.words(wasm.result, 1);
    return wasm.withArguments((pass) => {
      const spots = pass(new Uint8Array(4 * SPOT_WORDS * count));
      wasm.check(wasm.c.tabor_zones_spots(zones, spots, count, wasm.result));
      return wasm.structures(spots, count, SPOT_WORDS).map(toSpot);
    });
  }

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
  chooseSpot(profile, { from, enemies = [], dangers = [], taken = [], ally }) {
    const wasm = this.#wasm;
    const status = wasm.withArguments((pass) => {
      const lists = [enemies, dangers, taken].flatMap((cells) => [pass(cells.flatMap(toWords)), cells.length]);
      const situation = [...toWords(from), ...lists, ally ? pass(toWords(ally)) : 0];
      return wasm.c.tabor_zones_choose_spot(this.#handle.address, pass(profile), pass(situation), wasm.result);
    });
    const words = wasm.foundBy(status, SPOT_WORDS);
    return words && toSpot(words);
  }

  /** Frees the zones' memory now, and not when they are collected. */
  close() {
    this.#handle.close();
  }
}

/** @param {Cell} cell */
function toWords({ x, y }) {
  return [wholeNumber(x, "x"), wholeNumber(y, "y")];
}

/**
 * @param {number[]} words
 * @returns {Spot}
 */
function toSpot([x, y, bits, sightLine]) {
  const headings = Array.from({ length: 360 / DEGREES_A_WAY_IN }, (_, index) => index * DEGREES_A_WAY_IN);
  return { x, y, waysIn: headings.filter((_, index) => (bits >> index) & 1), sightLine };
}

/**
 * @template T
 * @param {ArrayLike<T>} values
 * @param {number} count
 * @param {string} name
 */
function forEachCell(values, count, name) {
  if (values?.length !== count) {
    throw new TaborError(
      "bad-argument",
      `\`${name}\` has ${values?.length ?? "no"} values, and the grid has ${count} cells`,
    );
  }
  return values;
}

/**
 * @param {ArrayLike<number | boolean>} values
 * @param {number} count
 * @param {string} name
 */
function flags(values, count, name) {
  return values instanceof Uint8Array
    ? /** @type {Uint8Array} */ (forEachCell(values, count, name))
    : Uint8Array.from(forEachCell(values, count, name), (value) => (value ? 1 : 0));
}
