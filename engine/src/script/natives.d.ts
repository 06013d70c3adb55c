// What `bindings.rs` gives to `prelude.js` and `debugging.js`.

declare const __tabor_native: {
  /** The arguments and the result are JSON. */
  call(name: string, values: string): string;
  maths(name: string, a: number, b: number): number;
    mathsNames: string[];
  maxDepth: number;
  dropsExtraArguments: boolean;
  mayStop(statement: number, depth: number): boolean;
  stop(statement: number, frames: string): void;
};

declare class InternalError extends Error {}
