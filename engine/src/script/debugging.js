// The debugger's part inside QuickJS: the stack of calls, and looking at values. It runs before `prelude.js`,
// and only when a debugger is asked for.

/* exported __tabor_frame, __tabor_debug */

/** @typedef {{name: string, at: number, evaluate: (text: string) => unknown}} CallFrame */

/** A module's own statements run in this one; each function declares its own. @type {CallFrame} */
const __tabor_frame = { name: "(module)", at: -1, evaluate: () => undefined };

const __tabor_debug = ((native) => {
  "use strict";
  const MAX_SHOWN = 500;
  /** @type {CallFrame[]} */
  const stack = [];
  /** What can be opened while the script stands still. A reference is its place plus 1. @type {any[]} */
  const held = [];
    let isLooking = false;
  /** The original, since the scripts must not pay for the debugger's work. */
  const placeInStack = Array.prototype.lastIndexOf.bind(stack);

  /** @type {(name: string, value: unknown) => {name: string, value: string, reference: number}} */
  function variable(name, value) {
    const text = __tabor_host.show(value);
    const reference = typeof value === "object" && value !== null ? held.push(value) : 0;
    return { name, value: text.length > 200 ? `${text.slice(0, 200)}…` : text, reference };
  }

  /** Leaves out what cannot be read yet. @type {(names: string[], read: (name: string) => unknown) => unknown[]} */
  function variables(names, read) {
    return names.slice(0, MAX_SHOWN).flatMap((name) => {
      try {
        const value = read(name);
        return typeof value === "function" || (name === "this" && value === undefined) ? [] : [variable(name, value)];
      } catch {
        return [];
      }
    });
  }

  /** @type {(depth: number) => CallFrame} */
  const frame = (depth) => stack[stack.length - 1 - depth];

  return {
    /** @type {(name: string) => CallFrame} */
    enter: (name) => ({ name, at: -1, evaluate: () => undefined }),
    /** @type {(own: CallFrame) => void} */
    leave(own) {
      const place = placeInStack(own);
      if (!isLooking && place >= 0) stack.length = place;
    },
    /** Before each statement. @type {(own: CallFrame, at: number, evaluate: (text: string) => unknown) => void} */
    hit(own, at, evaluate) {
      if (isLooking) return;
      // A generator that has yielded leaves its frame behind, and one that goes on brings it back.
      stack.length = placeInStack(own) + 1 || stack.push(own);
      own.at = at;
      own.evaluate = evaluate;
      if (native.mayStop(at, stack.length)) {
        const [left, work, depth] = [__tabor_left, __tabor_work, __tabor_depth];
        __tabor_work = Infinity;
        isLooking = true;
        native.stop(at, JSON.stringify(stack.map((each) => [each.name, each.at]).reverse()));
        [isLooking, held.length] = [false, 0];
        [__tabor_left, __tabor_work, __tabor_depth, __tabor_at] = [left, work, depth, at];
      }
    },
    reset: () => void (stack.length = 0),
    /** @type {(condition: string) => boolean} */
    holds: (condition) => Boolean(frame(0).evaluate(condition)),
    /** @type {(depth: number, text: string) => string} */
    evaluate: (depth, text) => JSON.stringify([variable(text, frame(depth).evaluate(text))]),
    /** @type {(depth: number, names: string) => string} */
    locals: (depth, names) => JSON.stringify(variables(JSON.parse(names), frame(depth).evaluate)),
    /** @type {(reference: number) => string} */
    open(reference) {
      const value = held[reference - 1];
      const object = value instanceof Map || value instanceof Set ? [...value] : value;
      return JSON.stringify(variables(Object.keys(object), (name) => object[name]));
    },
  };
})(__tabor_native);
