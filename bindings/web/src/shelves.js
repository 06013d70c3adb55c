// Finds room for rectangles on a page, and takes it back. The page is a stack of shelves, each with its free gaps.

/** Shelves are a multiple of this high, so that frames of nearly the same height share one. */
const HEIGHT_STEP = 4;
/** A rectangle goes on a shelf in use only if the shelf is at most this many times as high. */
const MAX_WASTE = 1.3;

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */
/** @typedef {{y: number, height: number, gaps: {x: number, width: number}[]}} Shelf */

export class Shelves {
  #width;
  /** @type {Shelf[]} From the top. They cover the page, and no two neighbours are both empty. */
  #shelves;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.#width = width;
    this.#shelves = [this.#emptyShelf(0, height)];
  }

  /**
   * @param {number} y
   * @param {number} height
   * @returns {Shelf}
   */
  #emptyShelf(y, height) {
    return { y, height, gaps: [{ x: 0, width: this.#width }] };
  }

  /** @param {Shelf | undefined} shelf */
  #isEmpty(shelf) {
    return shelf?.gaps[0]?.width === this.#width;
  }

  get isEmpty() {
    return this.#shelves.length === 1 && this.#isEmpty(this.#shelves[0]);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @returns {Rectangle | undefined}
   */
  take(width, height) {
    const wanted = Math.ceil(height / HEIGHT_STEP) * HEIGHT_STEP;
    const roomy = this.#shelves.filter(
      (shelf) => shelf.height >= height && shelf.gaps.some((gap) => gap.width >= width),
    );
    roomy.sort((a, b) => a.height - b.height);
    const shelf = roomy.find((shelf) => shelf.height <= wanted * MAX_WASTE || this.#isEmpty(shelf));
    if (!shelf) {
      return undefined;
    }
    if (this.#isEmpty(shelf) && shelf.height > wanted) {
      const rest = this.#emptyShelf(shelf.y + wanted, shelf.height - wanted);
      this.#shelves.splice(this.#shelves.indexOf(shelf) + 1, 0, rest);
      shelf.height = wanted;
    }
    const index = shelf.gaps.findIndex((gap) => gap.width >= width);
    const gap = shelf.gaps[index];
    shelf.gaps.splice(index, 1, ...(gap.width > width ? [{ x: gap.x + width, width: gap.width - width }] : []));
    return { x: gap.x, y: shelf.y, width, height };
  }

  /** @param {Rectangle} rectangle What `take` gave. */
  giveBack({ x, y, width }) {
    const index = this.#shelves.findIndex((shelf) => shelf.y === y);
    const shelf = this.#shelves[index];
    const gaps = [...shelf.gaps, { x, width }].sort((a, b) => a.x - b.x);
    shelf.gaps = [];
    for (const gap of gaps) {
      const last = shelf.gaps.at(-1);
      if (last && last.x + last.width === gap.x) {
        last.width += gap.width;
      } else {
        shelf.gaps.push(gap);
      }
    }
    for (const upper of [index, index - 1]) {
      if (this.#isEmpty(this.#shelves[upper]) && this.#isEmpty(this.#shelves[upper + 1])) {
        const [lower] = this.#shelves.splice(upper + 1, 1);
        this.#shelves[upper].height += lower.height;
      }
    }
  }
}
