// Distances and directions between cells, for rules and bots alike.

/** @type {(a: Cell, b: Cell) => number} */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));

/** Degrees clockwise from the top of the map. @type {(from: Cell, to: Cell) => number} */
export const bearing = (from, to) => (Math.round((Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI) + 360) % 360;

/** The degrees between two bearings. @type {(a: number, b: number) => number} */
export const turn = (a, b) => Math.abs(((a - b + 540) % 360) - 180);

/** @type {(from: Cell, to: Cell, cells: number) => Cell} */
export function towards(from, to, cells) {
  const share = cells / Math.max(1, distance(from, to));
  return [Math.round(from[0] + (to[0] - from[0]) * share), Math.round(from[1] + (to[1] - from[1]) * share)];
}

/** @type {(cells: Cell[]) => Cell} */
export function middle(cells) {
  const mean = (/** @type {number} */ axis) => Math.round(cells.reduce((sum, at) => sum + at[axis], 0) / cells.length);
  return [mean(0), mean(1)];
}

/** The first of those for which `cost` is least. @type {<T>(all: T[], cost: (one: T) => number) => T | undefined} */
export function least(all, cost) {
  const costs = all.map(cost);
  return all[costs.indexOf(Math.min(...costs))];
}

/** Infinite for no path. @type {(path: Cell[] | null) => number} */
export const length = (path) => path?.reduce((sum, at, step) => sum + distance(path[step - 1] ?? at, at), 0) ?? Infinity;

/** The cell that is so far along a path, or its end. @type {(path: Cell[], cells: number) => Cell} */
export function along(path, cells) {
  let left = Math.max(0, cells);
  for (let step = 1; step < path.length; step++) {
    const leg = distance(path[step - 1], path[step]);
    if (left < leg) return towards(path[step - 1], path[step], left);
    left -= leg;
  }
  return path[path.length - 1];
}

/** Those that are still there, or still in sight. @type {(ids: EntityId[]) => Entity[]} */
export const entities = (ids) => ids.flatMap((id) => Engine.get(id) ?? []);
