// Keeps the frames that have lately been shown on a few shared texture pages, so that an engine draws them in batches.

import { Shelves } from "./shelves.js";
import { wholeNumber } from "./wasm.js";

/** An engine uploads a page whole when it changes, and batches about sixteen pages. A larger frame gets its own. */
const PAGE_SIDE = 512;
/** Clear pixels round each frame, so that filtering takes nothing from its neighbours. */
const BORDER = 1;
const DEFAULT_MAX_BYTES = 32 << 20;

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
export class TextureCache {
  #createPage;
  #maxBytes = DEFAULT_MAX_BYTES;
  /** @type {Sheet<Texture>[]} */
  #sheets = [];
  /** @type {WeakMap<import("./pack.js").Pack, Map<number, Entry<Texture>>>} */
  #entries = new WeakMap();
  /** @type {Set<Entry<Texture>>} Those that nothing shows, the longest unused first. */
  #unused = new Set();
  #needsUpload = false;
  #hasWarned = false;

  /** @param {(width: number, height: number) => Page<Texture>} createPage */
  constructor(createPage) {
    this.#createPage = createPage;
  }

  /** The most that the pages may take. It is 32 MiB at first. */
  get maxBytes() {
    return this.#maxBytes;
  }

  set maxBytes(bytes) {
    this.#maxBytes = wholeNumber(bytes, "maxBytes");
  }

  /** What the pages take now. */
  get bytes() {
    return this.#sheets.reduce((sum, sheet) => sum + sheet.bytes, 0);
  }

  /**
   * Gives a frame's texture, and decodes it if need be. It stays until `release`. A clear frame has none.
   * @param {import("./pack.js").Pack} pack
   * @param {number} frame
   * @param {number} [team]
   * @returns {Entry<Texture> | undefined}
   */
  acquire(pack, frame, team) {
    const { imageId, width, takesTeamColour } = pack.frame(frame);
    if (width === 0) {
      return undefined;
    }
    const entries = this.#entries.get(pack) ?? new Map();
    this.#entries.set(pack, entries);
    // Frames with one image may have different masks, so a painted frame goes by its own number.
    const isPainted = takesTeamColour && team !== undefined;
    const key = isPainted ? -1 - (frame * 2 ** 24 + wholeNumber(team, "team", 0xffffff)) : imageId;
    let entry = entries.get(key);
    if (!entry) {
      entry = this.#add(pack.decode(frame, isPainted ? { team } : {}), () => entries.delete(key));
      entries.set(key, entry);
    }
    entry.users += 1;
    this.#unused.delete(entry);
    return entry;
  }

  /** @param {Entry<Texture> | undefined} entry What `acquire` gave. */
  release(entry) {
    if (entry) {
      entry.users -= 1;
      if (entry.users === 0) {
        this.#unused.add(entry);
      }
    }
  }

  /** Uploads the pages that have changed. The adapters call this before each frame is drawn. */
  upload() {
    if (this.#needsUpload) {
      this.#needsUpload = false;
      for (const sheet of this.#sheets.filter((sheet) => sheet.hasChanged)) {
        sheet.hasChanged = false;
        sheet.page.upload();
      }
    }
  }

  /** Drops every frame that is not on show. */
  clear() {
    for (const entry of this.#unused) {
      this.#drop(entry);
    }
  }

  /**
   * @param {{width: number, height: number, pixels: Uint8ClampedArray<ArrayBuffer>}} image
   * @param {() => void} forget
   * @returns {Entry<Texture>}
   */
  #add({ width, height, pixels }, forget) {
    const { sheet, room } = this.#findRoom(width + 2 * BORDER, height + 2 * BORDER);
    const area = { x: room.x + BORDER, y: room.y + BORDER, width, height };
    sheet.page.context.clearRect(room.x, room.y, room.width, room.height);
    sheet.page.context.putImageData(new ImageData(pixels, width), area.x, area.y);
    sheet.hasChanged = true;
    this.#needsUpload = true;
    return { texture: sheet.page.add(area), users: 0, sheet, room, forget };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #findRoom(width, height) {
    if (this.bytes > this.#maxBytes) {
      this.clear();
    }
    for (const sheet of this.#sheets) {
      const room = sheet.shelves.take(width, height);
      if (room) {
        return { sheet, room };
      }
    }
    const fitsPage = Math.max(width, height) <= PAGE_SIDE;
    const [pageWidth, pageHeight] = fitsPage ? [PAGE_SIDE, PAGE_SIDE] : [width, height];
    const bytes = 4 * pageWidth * pageHeight;
    for (const oldest of this.#unused) {
      if (this.bytes + bytes <= this.#maxBytes) {
        break;
      }
      const { sheet } = oldest;
      this.#drop(oldest);
      const room = sheet.shelves.isEmpty ? undefined : sheet.shelves.take(width, height);
      if (room) {
        return { sheet, room };
      }
    }
    if (this.bytes + bytes > this.#maxBytes && !this.#hasWarned) {
      this.#hasWarned = true;
      console.warn(
        `Tabor: the frames on show need more than the texture cache's ${this.#maxBytes} bytes; raise maxBytes`,
      );
    }
    const shelves = new Shelves(pageWidth, pageHeight);
    const sheet = { page: this.#createPage(pageWidth, pageHeight), shelves, bytes, hasChanged: false };
    this.#sheets.push(sheet);
    return { sheet, room: /** @type {import("./shelves.js").Rectangle} */ (shelves.take(width, height)) };
  }

  /** @param {Entry<Texture>} entry */
  #drop(entry) {
    const { sheet } = entry;
    this.#unused.delete(entry);
    entry.forget();
    sheet.page.remove(entry.texture);
    sheet.shelves.giveBack(entry.room);
    if (sheet.shelves.isEmpty) {
      sheet.page.destroy();
      this.#sheets.splice(this.#sheets.indexOf(sheet), 1);
    }
  }
}
