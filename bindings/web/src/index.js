// What a game that draws packs needs, with no engine.

export { Pack, openPack } from "./pack.js";
export { TaborError } from "./wasm.js";
