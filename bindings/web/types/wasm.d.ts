/**
 * WebAssembly would round or wrap any other number without a word.
 * @param {unknown} value
 * @param {string} name
 * @returns {number}
 */
export function wholeNumber(value: unknown, name: string, max?: number): number;
/** @typedef {ArrayBuffer | ArrayBufferView | Response | Blob} Source A file's bytes, or a response that has them. */
/**
 * @param {Source | Promise<Source>} promised
 * @returns {Promise<Uint8Array>}
 */
export function bytesOf(promised: Source | Promise<Source>): Promise<Uint8Array>;
/**
 * Gives a function that loads the module on its first call. A load that fails is tried again by the next call.
 * @param {URL} url
 * @returns {() => Promise<Wasm>}
 */
export function loader(url: URL): () => Promise<Wasm>;
/** What Tabor throws. */
export class TaborError extends Error {
    /**
     * @param {(typeof CODES)[number]} code
     * @param {string} message
     */
    constructor(code: (typeof CODES)[number], message: string);
    /** The kind of fault. */
    code: "bad-argument" | "not-found" | "short-buffer" | "bad-file" | "internal";
}
export class Wasm {
    /** @param {WebAssembly.Instance} instance */
    constructor(instance: WebAssembly.Instance);
    /** The functions of `tabor.h`. */
    c: Record<string, (...values: (number | bigint)[]) => number>;
    /** Where a call may put its result. */
    result: number;
    /** @param {number} bytes */
    allocate(bytes: number): number;
    /**
     * A view of the module's memory, which is valid until the next call.
     * @param {number} address
     * @param {number} count
     */
    bytes(address: number, count: number): Uint8Array<ArrayBuffer>;
    /**
     * Like `bytes`. Copying between arrays of one type is much faster than between types.
     * @param {number} address
     * @param {number} count
     */
    pixels(address: number, count: number): Uint8ClampedArray<ArrayBuffer>;
    /**
     * @param {number} address
     * @param {number} count
     * @returns {number[]}
     */
    words(address: number, count: number): number[];
    /**
     * Reads an array of structures.
     * @param {number} address
     * @param {number} count
     * @param {number} wordsEach
     */
    structures(address: number, count: number, wordsEach: number): number[][];
    /** @param {number} address */
    text(address: number): string;
    /**
     * Runs `work` with a function that copies a value into the module's memory and gives its address. The copies are
     * freed afterwards. A list of numbers is copied as words, and a string as a C string.
     * @template T
     * @param {(pass: (value: Uint8Array | Uint16Array | number[] | string) => number) => T} work
     * @returns {T}
     */
    withArguments<T>(work: (pass: (value: Uint8Array | Uint16Array | number[] | string) => number) => T): T;
    /**
     * Throws if a call failed.
     * @param {number} status
     */
    check(status: number): void;
    /**
     * Checks a call's status, and gives the words of its result.
     * @param {number} status
     * @param {number} count
     */
    resultOf(status: number, count: number): number[];
    /**
     * Like `resultOf`, but gives nothing if the call found nothing.
     * @param {number} status
     * @param {number} count
     */
    foundBy(status: number, count: number): number[] | undefined;
    #private;
}
/** An object in a module's memory. It is freed by `close`, or else once nothing refers to it. */
export class Handle {
    /**
     * @param {number} address
     * @param {() => void} free It must not refer to the handle or its owner, or they are never collected.
     */
    constructor(address: number, free: () => void);
    get address(): number;
    close(): void;
    #private;
}
/**
 * A file's bytes, or a response that has them.
 */
export type Source = ArrayBuffer | ArrayBufferView | Response | Blob;
/** The statuses of `tabor.h`, from 1 on. */
declare const CODES: readonly ["bad-argument", "not-found", "short-buffer", "bad-file", "internal"];
export {};
