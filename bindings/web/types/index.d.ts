export { TaborError } from "./wasm.js";
export { Pack, openPack } from "./pack.js";
