// Loads a WebAssembly build of the C library, and passes values to it and back. Each structure of `tabor.h` is read
// as 32-bit words, since pointers and `size_t` have that size here.

/** The statuses of `tabor.h`, from 1 on. */
const CODES = /** @type {const} */ (["bad-argument", "not-found", "short-buffer", "bad-file", "internal"]);
const NOT_FOUND = 2;
const MAX_WORD = 2 ** 32 - 1;
/** Room for the largest structure that a call gives back. */
const RESULT_BYTES = 64;

/** What Tabor throws. */
export class TaborError extends Error {
  /**
   * @param {(typeof CODES)[number]} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "TaborError";
    /** The kind of fault. */
    this.code = code;
  }
}

/**
 * WebAssembly would round or wrap any other number without a word.
 * @param {unknown} value
 * @param {string} name
 * @returns {number}
 */
export function wholeNumber(value, name, max = MAX_WORD) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > max) {
    throw new TaborError(
      "bad-argument",
      `\`${name}\` is ${String(value)}, and must be a whole number from 0 to ${max}`,
    );
  }
  return value;
}

/** @typedef {ArrayBuffer | ArrayBufferView | Response | Blob} Source A file's bytes, or a response that has them. */

/**
 * @param {Source | Promise<Source>} promised
 * @returns {Promise<Uint8Array>}
 */
export async function bytesOf(promised) {
  const source = await promised;
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) {
    return new Uint8Array(source);
  }
  if (source instanceof Response && !source.ok) {
    throw new TaborError("not-found", `${source.url} gave the HTTP status ${source.status}`);
  }
  if (source instanceof Response || source instanceof Blob) {
    return new Uint8Array(await source.arrayBuffer());
  }
  throw new TaborError("bad-argument", "expected a file's bytes, a Blob, or what `fetch` gives");
}

/**
 * Gives a function that loads the module on its first call. A load that fails is tried again by the next call.
 * @param {URL} url
 * @returns {() => Promise<Wasm>}
 */
export function loader(url) {
  /** @type {Promise<Wasm> | undefined} */
  let loading;
  const load = async () => {
    // Node.js does not fetch files. The name is in a variable so that bundlers leave it alone.
    const files = "node:fs/promises";
    const isFile = url.protocol === "file:" && "process" in globalThis;
    const source = isFile
      ? (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url)
      : fetch(url);
    const { instance } = await WebAssembly.instantiate(/** @type {BufferSource} */ (await bytesOf(source)));
    return new Wasm(instance);
  };
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

export class Wasm {
  #memory;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    /** The functions of `tabor.h`. */
    this.c = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (instance.exports);
    /** Where a call may put its result. */
    this.result = this.allocate(RESULT_BYTES);
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const address = this.c.tabor_allocate(bytes) >>> 0;
    if (address === 0) {
      throw new RangeError(`WebAssembly has no room for ${bytes} more bytes`);
    }
    return address;
  }

  /**
   * A view of the module's memory, which is valid until the next call.
   * @param {number} address
   * @param {number} count
   */
  bytes(address, count) {
    return new Uint8Array(this.#memory.buffer, address, count);
  }

  /**
   * Like `bytes`. Copying between arrays of one type is much faster than between types.
   * @param {number} address
   * @param {number} count
   */
  pixels(address, count) {
    return new Uint8ClampedArray(this.#memory.buffer, address, count);
  }

  /**
   * @param {number} address
   * @param {number} count
   * @returns {number[]}
   */
  words(address, count) {
    return Array.from(new Uint32Array(this.#memory.buffer, address, count));
  }

  /**
   * Reads an array of structures.
   * @param {number} address
   * @param {number} count
   * @param {number} wordsEach
   */
  structures(address, count, wordsEach) {
    return Array.from({ length: count }, (_, index) => this.words(address + 4 * wordsEach * index, wordsEach));
  }

  /** @param {number} address */
  text(address) {
    const rest = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Runs `work` with a function that copies a value into the module's memory and gives its address. The copies are
   * freed afterwards. A list of numbers is copied as words, and a string as a C string.
   * @template T
   * @param {(pass: (value: Uint8Array | Uint16Array | number[] | string) => number) => T} work
   * @returns {T}
   */
  withArguments(work) {
    /** @type {[number, number][]} */
    const copies = [];
    try {
      return work((value) => {
        const bytes = toBytes(value);
        const address = this.allocate(bytes.length);
        copies.push([address, bytes.length]);
        this.bytes(address, bytes.length).set(bytes);
        return address;
      });
    } finally {
      for (const [address, length] of copies) {
        this.c.tabor_free(address, length);
      }
    }
  }

  /**
   * Throws if a call failed.
   * @param {number} status
   */
  check(status) {
    if (status !== 0) {
      throw new TaborError(CODES[status - 1], this.text(this.c.tabor_last_error() >>> 0));
    }
  }

  /**
   * Checks a call's status, and gives the words of its result.
   * @param {number} status
   * @param {number} count
   */
  resultOf(status, count) {
    this.check(status);
    return this.words(this.result, count);
  }

  /**
   * Like `resultOf`, but gives nothing if the call found nothing.
   * @param {number} status
   * @param {number} count
   */
  foundBy(status, count) {
    return status === NOT_FOUND ? undefined : this.resultOf(status, count);
  }
}

/** @param {Uint8Array | Uint16Array | number[] | string} value */
function toBytes(value) {
  if (typeof value === "string") {
    // A zero would end the C string early, and so find something by another name.
    return new TextEncoder().encode(`${value.replaceAll("\0", "\uFFFD")}\0`);
  }
  const view = Array.isArray(value) ? new Uint32Array(value) : value;
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** @type {FinalizationRegistry<() => void>} */
const unreachable = new FinalizationRegistry((free) => free());

/** An object in a module's memory. It is freed by `close`, or else once nothing refers to it. */
export class Handle {
  #address;
  #free;

  /**
   * @param {number} address
   * @param {() => void} free It must not refer to the handle or its owner, or they are never collected.
   */
  constructor(address, free) {
    this.#address = address;
    this.#free = free;
    unreachable.register(this, free, this);
  }

  get address() {
    if (this.#address === 0) {
      throw new TaborError("bad-argument", "the object has been closed");
    }
    return this.#address;
  }

  close() {
    if (unreachable.unregister(this)) {
      this.#address = 0;
      this.#free();
    }
  }
}
