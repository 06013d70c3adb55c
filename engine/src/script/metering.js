// Counts the work that one statement can hide: built-ins that go through a whole array or text, and operators on huge
// values. Each is charged by the size of what it is given, so every machine stops a script at the same place.
// It runs after `prelude.js`. `instrument.rs` writes the uses of the names that start with `__tabor`.

/* exported __tabor_overflow, __tabor_items, __tabor_operand, __tabor_compared, __tabor_factor, __tabor_metered_pow, __tabor_suspend, __tabor_resume, __tabor_delegate */

function __tabor_overflow() {
  throw new RangeError("Maximum call stack size exceeded");
}

/** A generator or an async function counts towards the depth only while it runs. @typedef {{depth: number}} Resumable */

/** @type {<T>(call: Resumable, value: T) => T} */
const __tabor_suspend = (call, value) => {
  __tabor_depth -= call.depth;
  call.depth = 0;
  return value;
};

/** @type {<T>(call: Resumable, value: T) => T} */
const __tabor_resume = (call, value) => {
  __tabor_depth += 1 - call.depth;
  call.depth = 1;
  return value;
};

const { __tabor_items, __tabor_operand, __tabor_compared, __tabor_factor, __tabor_metered_pow, __tabor_delegate } = (() => {
  "use strict";
  const { apply, construct, defineProperty, getPrototypeOf, ownKeys } = Reflect;
  const { ceil, clz32, min } = Math;
  const { isArray } = Array;
  const { isView } = ArrayBuffer;
  const world = /** @type {Record<string, any>} */ (globalThis);
  const TypedArray = /** @type {any} */ (getPrototypeOf(Uint8Array));

  // Units of work, each about as long as it takes to compare two numbers in an array.
  const CHARACTER = 1 / 2;
  const COPIED_CHARACTER = 1 / 16;
  const ELEMENT = 2;
  /** An element that is iterated, passed to a function, hashed or turned into text. */
    const SLOW_ELEMENT = 12;
  const CALL = 24;
  /** The most bits of each class of BigInt, which are four times those of the one before. */
  const BITS = [256, 1024, 4096, 16384, 65536, 262144];
  /** @type {bigint[]} */
  const bounds = [];

  /** @type {(units: number) => void} */
  function charge(units) {
    if (units > 0 && (__tabor_work -= units) < 0) {
      __tabor_left = -1;
      throw new InternalError("too much work");
    }
  }

  /** The size of a text, a list or a collection. @type {(value: any) => number} */
  function lengthOf(value) {
    const length = value?.length ?? value?.size ?? value?.byteLength;
    return typeof length === "number" ? length : 0;
  }

  /** The same, or how many properties an object has. @type {(value: any) => number} */
  function sizeOf(value) {
    const isList = typeof value !== "object" || value === null || isArray(value) || isView(value);
    return isList || value instanceof Map || value instanceof Set ? lengthOf(value) : ownKeys(value).length;
  }

    const { Iterator } = world;
  const { toArray } = Iterator.prototype;
  /** An iterator does not say how long it is, so one that is about to be used up is made a list. @type {(value: any) => any} */
  const listed = (value) => (value instanceof Iterator ? apply(toArray, value, []) : value);

  /** The 64-bit words of a BigInt, roughly; 0 for a small one. @type {(value: bigint) => number} */
  function wordsOf(value) {
    for (let place = 0; place < BITS.length; place++) {
      const upper = (bounds[2 * place] ??= 1n << BigInt(BITS[place]));
      const lower = (bounds[2 * place + 1] ??= -upper);
      if (value < upper && value > lower) return place === 0 ? 0 : BITS[place] / 128;
    }
    return 8192;
  }

  /** They are made last, so that setting up uses the originals. @type {(() => void)[]} */
  const replacements = [];

  /** @typedef {(self: any, values: any[]) => number} Cost */
  /** @typedef {(self: any, values: any[], result: any) => number} LaterCost */

  /** @type {(owner: any, names: string, before: Cost | null, after?: LaterCost) => void} */
  function meter(owner, names, before, after) {
    for (const name of names.split(" ")) {
      const original = owner[name];
      if (typeof original !== "function") continue;
      const { [name]: metered } = {
        /** @param {any[]} values */
        [name](...values) {
                    charge(before ? CALL + before(this, values) : CALL);
          const result = apply(original, this, values);
          if (after) charge(after(this, values, result));
          return result;
        },
      };
      defineProperty(metered, "length", { value: original.length });
      replacements.push(() => defineProperty(owner, name, { value: metered }));
    }
  }

  /** @type {(units: number) => Cost} */
  const ofSelf = (units) => (self) => units * lengthOf(self);
  /** @type {(units: number) => Cost} */
  const ofFirst = (units) => (_, values) => units * lengthOf(values[0]);
  /** @type {(units: number) => LaterCost} */
  const ofResult = (units) => (_self, _values, result) => units * lengthOf(result);
  /** @type {(values: any[]) => number} */
  function totalLength(values) {
    let total = 0;
    for (let place = 0; place < values.length; place++) total += typeof values[place] === "string" ? 1 : lengthOf(values[place]);
    return total;
  }

  /** What a search from the front has gone through. @type {(units: number) => LaterCost} */
  const upToFound = (units) => (self, values, found) => {
    const start = typeof values[1] === "number" && values[1] > 0 ? values[1] : 0;
    return units * ((found >= 0 ? found : lengthOf(self)) - start);
  };
  /** An array longer than memory allows is all holes, and is paid for first. @type {Cost} */
  const ifHollow = (self) => (lengthOf(self) > 1 << 26 ? SLOW_ELEMENT * lengthOf(self) : 0);

  for (const list of [Array.prototype, TypedArray.prototype]) {
    const { indexOf } = list;
    const searched = upToFound(1);
    meter(list, "indexOf", ifHollow, searched);
    meter(list, "includes", ifHollow, (self, values, found) => searched(self, values, found ? apply(indexOf, self, values) : -1));
    meter(list, "lastIndexOf", ifHollow, (self, _, found) => lengthOf(self) - found);
    meter(list, "find findIndex findLast findLastIndex some every", ifHollow);
    meter(list, "forEach map filter reduce reduceRight flatMap toLocaleString", ofSelf(SLOW_ELEMENT));
    meter(list, "join", ofSelf(SLOW_ELEMENT), ofResult(COPIED_CHARACTER));
    meter(list, "reverse toReversed toSpliced with", ofSelf(ELEMENT));
    meter(list, "shift unshift splice", (self) => ifHollow(self, []) + lengthOf(self) / 16);
    meter(list, "sort toSorted", (self) => SLOW_ELEMENT * lengthOf(self) * ceil((32 - clz32(min(lengthOf(self), 1 << 30))) / 2));
    meter(list, "concat", (self, values) => ELEMENT * (lengthOf(self) + totalLength(values)));
    meter(list, "flat", (self) => SLOW_ELEMENT * (lengthOf(self) + totalLength(self)), ofResult(SLOW_ELEMENT));
    meter(list, "set", ofFirst(ELEMENT));
  }
  meter(Array.prototype, "slice fill copyWithin", ifHollow, ofResult(ELEMENT));
  meter(TypedArray.prototype, "slice fill copyWithin", null, ofResult(1 / 4));
  for (const maker of [Array, TypedArray]) meter(maker, "from fromAsync", ofFirst(SLOW_ELEMENT), ofResult(ELEMENT));
  meter(ArrayBuffer.prototype, "slice resize transfer transferToFixedLength", ofSelf(COPIED_CHARACTER), ofResult(COPIED_CHARACTER));

  const { indexOf: findText } = String.prototype;
  const searchedText = upToFound(CHARACTER);
  meter(String.prototype, "indexOf", null, searchedText);
  meter(String.prototype, "includes", null, (self, values, found) => searchedText(self, values, found ? apply(findText, self, values) : -1));
  meter(String.prototype, "lastIndexOf localeCompare normalize toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase", ofSelf(ELEMENT));
  meter(String.prototype, "trim trimStart trimEnd isWellFormed toWellFormed", ofSelf(CHARACTER));
  meter(String.prototype, "startsWith endsWith", ofFirst(CHARACTER));
  meter(String.prototype, "replace replaceAll", ofSelf(CHARACTER), ofResult(CHARACTER));
  meter(String.prototype, "split", ofSelf(CHARACTER), ofResult(SLOW_ELEMENT));
  meter(String.prototype, "concat slice substring substr repeat padStart padEnd", null, ofResult(COPIED_CHARACTER));
  // Every use of a regular expression comes here. QuickJS itself counts what backtracking adds.
  meter(RegExp.prototype, "exec", null, (self, values, match) =>
    SLOW_ELEMENT + ELEMENT * (self.sticky || (self.global && match) ? lengthOf(match?.[0]) : match ? match.index + match[0].length : lengthOf(values[0])));
  meter(world, "parseInt parseFloat encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape", ofFirst(ELEMENT));
  meter(JSON, "parse", ofFirst(ELEMENT));
  meter(JSON, "stringify", ofFirst(ELEMENT), ofResult(2 * ELEMENT));

  meter(Object, "keys values entries getOwnPropertyNames", null, ofResult(SLOW_ELEMENT));
  meter(Reflect, "ownKeys", null, ofResult(SLOW_ELEMENT));
  meter(Object, "fromEntries groupBy", ofFirst(SLOW_ELEMENT));
  meter(Map, "groupBy", ofFirst(SLOW_ELEMENT));
  meter(Object, "freeze seal isFrozen isSealed getOwnPropertyDescriptors", (_, values) => SLOW_ELEMENT * sizeOf(values[0]));
  meter(Object, "assign defineProperties", (_, values) => {
    let size = 0;
    for (let place = 1; place < values.length; place++) size += sizeOf(values[place]);
    return SLOW_ELEMENT * size;
  });
  meter(Function.prototype, "apply", (_, values) => ELEMENT * lengthOf(values[1]));
  meter(Reflect, "apply construct", (_, values) => ELEMENT * totalLength(values));
  meter(Map.prototype, "forEach", ofSelf(SLOW_ELEMENT));
  meter(Set.prototype, "forEach", ofSelf(SLOW_ELEMENT));
  meter(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom", (self, values) =>
    SLOW_ELEMENT * (lengthOf(self) + lengthOf(values[0])));
  meter(Iterator.prototype, "toArray", null, ofResult(SLOW_ELEMENT));
  meter(BigInt.prototype, "toString toLocaleString", (self) => 16 * wordsOf(self) ** 2);
  meter(BigInt, "asIntN asUintN", (_, values) => values[0] / 64);

  /** @type {(name: string, cost: (first: any) => number) => void} */
  function meterConstructor(name, cost) {
    const original = world[name];
    /** @type {any} */
    const metered = new Proxy(original, {
      apply: (target, self, values) => (charge(cost(values[0])), apply(target, self, values)),
      construct(target, values, as) {
        values[0] &&= listed(values[0]);
        charge(cost(values[0]));
        return construct(target, values, as === metered ? target : as);
      },
    });
    defineProperty(original.prototype, "constructor", { value: metered });
    replacements.push(() => (world[name] = metered));
  }
  for (const name of ["Map", "Set"]) meterConstructor(name, (first) => SLOW_ELEMENT * lengthOf(first));
  for (const name of /** @type {string[]} */ (ownKeys(world))) {
    if (name === "ArrayBuffer" || (typeof world[name] === "function" && getPrototypeOf(world[name]) === TypedArray)) {
      meterConstructor(name, (first) => (typeof first === "number" ? first / 8 : ELEMENT * lengthOf(first)));
    }
  }
  meterConstructor("BigInt", (first) => (typeof first === "string" ? (first.length / 16) ** 2 : 0));
  for (const replace of replacements) replace();
  // The functions above must not push a script's own out of an error's stack.
  /** @type {any} */ (Error).stackTraceLimit = 32;

  return {
    /** What is spread, or gone through by `for in`. @type {<T>(value: T) => T} */
    __tabor_items(value) {
      const items = listed(value);
      charge(SLOW_ELEMENT * sizeOf(items));
      return items;
    },
    /** Of an operator that goes through a BigInt once. @type {<T>(value: T) => T} */
    __tabor_operand: (value) => (typeof value === "bigint" && charge(wordsOf(value)), value),
    /** The right side of a comparison. @type {<T>(value: T) => T} */
    __tabor_compared(value) {
      if (typeof value === "string") charge(COPIED_CHARACTER * value.length);
      else if (typeof value === "bigint") charge(wordsOf(value));
      return value;
    },
    /** @type {(base: any, power: any) => any} */
    __tabor_metered_pow: (base, power) => __tabor_factor(__tabor_pow(base, power)),
    /** Of a multiplication, a division or a power, which take the square of that. @type {<T>(value: T) => T} */
    __tabor_factor: (value) => (typeof value === "bigint" && charge(wordsOf(value) ** 2 / 2), value),
    /** For `yield*`, in which each resumption goes through all the generators between. @type {(inner: Iterable<unknown>) => Iterable<unknown>} */
    __tabor_delegate(inner) {
      const iterator = /** @type {any} */ (inner[Symbol.iterator]());
      const passOn = (/** @type {string} */ name) => iterator[name] && ((/** @type {unknown} */ value) => {
        if (__tabor_depth >= __tabor_max_depth) __tabor_overflow();
        charge(SLOW_ELEMENT);
        __tabor_depth++;
        try {
          return iterator[name](value);
        } finally {
          __tabor_depth--;
        }
      });
      return { [Symbol.iterator]: () => ({ next: passOn("next"), throw: passOn("throw"), return: passOn("return") }) };
    },
  };
})();
