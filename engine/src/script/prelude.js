// Sets a fresh QuickJS up for scripts: takes away what could differ between machines, and adds `Engine`.
// Names that start with `__tabor` are out of the scripts' reach. `instrument.rs` writes the uses of these.

/* exported __tabor_at, __tabor_left, __tabor_work, __tabor_depth, __tabor_max_depth, __tabor_stop, __tabor_pow, __tabor_host */

/** The statement that is running, and how many more may. */
let __tabor_at = -1;
let __tabor_left = 0;
/** The work that built-ins may still do, and how deep calls are. `metering.js` counts those. */
let __tabor_work = 0;
let __tabor_depth = 0;
const __tabor_max_depth = __tabor_native.maxDepth;

/** Each later statement stops too, so catching it is of no use. */
function __tabor_stop() {
  throw new InternalError("too many steps");
}

/** @type {(base: any, power: any) => any} */
const __tabor_pow = ((pow) => (base, power) =>
  typeof base === "bigint" || typeof power === "bigint" ? base ** power : pow("pow", +base, +power))(__tabor_native.maths);

const __tabor_host = ((native) => {
  "use strict";
  const { parse, stringify } = JSON;
  const world = /** @type {Record<string, any>} */ (globalThis);

  for (const name of ["Date", "performance", "WeakRef", "FinalizationRegistry", "Atomics", "SharedArrayBuffer", "eval", "__tabor_native"]) {
    delete world[name];
  }
  for (const sample of [function () {}, async function () {}, function* () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(sample);
    const refuse = function () {
      throw new TypeError("scripts cannot make code from text");
    };
    Object.defineProperty(prototype, "constructor", { value: Object.assign(refuse, { prototype }) });
  }
  world.Function = Function.prototype.constructor;
  for (const name of native.mathsNames) {
    world.Math[name] = (/** @type {number} */ a, /** @type {number} */ b) => native.maths(name, +a, +b);
  }
  Math.hypot = (...sides) => sides.reduce((sum, side) => native.maths("hypot", sum, +side), 0);

  /** @type {(name: string, ...values: unknown[]) => any} */
  function call(name, ...values) {
    const whole = (/** @type {string} */ _, /** @type {unknown} */ value) => (typeof value === "number" ? Math.floor(value) : value);
    return parse(native.call(name, stringify(values, whole)));
  }
  Math.random = () => call("random") / 0x40000000;

  /** All that is saved. @type {{state: Record<string, any>, components: Record<string, Record<number, any>>, timers: {tick: number, name: string, data: unknown}[]}} */
  let saved = { state: {}, components: {}, timers: [] };
  let hasLoaded = false;
  /** The engine refuses this while modules load. */
  function kept() {
    hasLoaded ||= call("state") === null;
    return saved;
  }
  /** @type {((event: any) => unknown)[]} */
  const handlers = [];

  /** @type {(event: string, ticks: number, handler: (event: any) => unknown) => void} */
  function listen(event, ticks, handler) {
    if (typeof handler !== "function") throw new TypeError("the handler is not a function");
    call("listen", event, ticks, __tabor_at);
    handlers.push(handler);
  }

  /** @type {(seconds: number) => number} */
  function ticks(seconds) {
    if (!(seconds >= 0 && seconds < 1e7)) throw new RangeError(`${seconds} is not a number of seconds`);
    return Math.max(1, Math.round(seconds * 25));
  }

  /** What JSON would lose or change is refused. @type {(this: any, key: string, value: unknown) => unknown} */
  function plain(key, value) {
    const own = this[key];
    const isPlain = typeof own === "object"
      ? own === null || Array.isArray(own) || [Object.prototype, null].includes(Object.getPrototypeOf(own))
      : typeof own === "string" || typeof own === "boolean" || Number.isFinite(own) || (own === undefined && !Array.isArray(this));
    if (!isPlain) throw new TypeError(`"${key}" in the saved state is not a plain object, array, text, finite number, boolean or null`);
    return value;
  }

  /** @type {(value: unknown) => string} */
  function show(value) {
    if (typeof value === "function") return `function ${value.name}`;
    if (typeof value !== "object" || value instanceof Error) return typeof value === "string" ? stringify(value) : String(value);
    try {
      return stringify(value instanceof Map || value instanceof Set ? [...value] : value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }

  /** `map` and its like pass more than a call takes. @type {(name: string, takes: number) => (...values: any[]) => any} */
  const bound = (name, takes) => (...values) => {
    if (native.dropsExtraArguments && values.length > takes) values.length = takes;
    return call(name, ...values);
  };

  /** Stats may have decimals, and the engine takes whole numbers. @type {(stats: object, change: (value: number) => number) => any} */
  const mapped = (stats, change) => Object.fromEntries(Object.entries(stats).map(([name, value]) => [name, change(value)]));

  /** @type {typeof Engine} */
  const engine = {
    get state() {
      return kept().state;
    },
    tick: bound("tick", 0),
    on: (event, handler) => listen(event, 0, handler),
    every: (seconds, handler) => listen("every", ticks(seconds), handler),
    onTimer: (name, handler) => listen(`timer ${name}`, 0, handler),
    after(seconds, name, data) {
      const timer = { tick: call("after", `timer ${name}`) + ticks(seconds), name, data };
      saved.timers.push(parse(stringify(timer, plain)));
    },
    defineComponent(name) {
      call("defineComponent");
      const rows = () => (kept().components[`of ${name}`] ??= {});
      return {
        get: (id) => rows()[id],
        set: (id, value) => void (rows()[id] = value),
        remove: (id) => void delete rows()[id],
        all: () => call("alive", Object.keys(rows()).map(Number)),
      };
    },
    find: bound("find", 1),
    get: bound("get", 1),
    component: bound("component", 2),
    formations: bound("formations", 1),
    players: bound("players", 0),
    player: bound("player", 1),
    map: bound("map", 0),
    order: bound("order", 3),
    spawn: bound("spawn", 3),
    hurt: bound("hurt", 2),
    remove: bound("remove", 1),
    setOwner: bound("setOwner", 2),
    teleport: bound("teleport", 2),
    stats(id) {
      const thousandths = call("stats", id);
      return thousandths && mapped(thousandths, (value) => value / 1000);
    },
    setStats(id, stats) {
      const wrong = Object.entries(stats).find(([, value]) => !Number.isFinite(value));
      if (wrong) throw new TypeError(`${wrong[0]}: ${show(wrong[1])} is not a number`);
      call("setStats", id, mapped(stats, (value) => Math.round(value * 1000)));
    },
    playEffect: bound("playEffect", 2),
    playSound: bound("playSound", 3),
    moveCamera: bound("moveCamera", 2),
    regions: bound("regions", 0),
    objectives: bound("objectives", 0),
    setObjective: bound("setObjective", 2),
    give: bound("give", 2),
    say: bound("say", 2),
    win: bound("win", 1),
    defeat: bound("defeat", 1),
    log: (...values) => void call("log", values.map((value) => (typeof value === "string" ? value : show(value))).join(" ")),
    path: bound("path", 3),
    zones: bound("zones", 0),
    zoneAt: bound("zoneAt", 1),
    setDanger: bound("setDanger", 3),
    danger: bound("danger", 2),
    savePositions: bound("savePositions", 1),
    findPlot: bound("findPlot", 3),
    findResource: bound("findResource", 2),
    kind: bound("kind", 1),
    kinds: bound("kinds", 0),
    resources: bound("resources", 0),
    scenario: bound("scenario", 0),
    nation: bound("nation", 1),
    upgrade: bound("upgrade", 1),
    ability: bound("ability", 1),
    effect: bound("effect", 1),
    cooldown: bound("cooldown", 2),
    offers: bound("offers", 1),
    peace: bound("peace", 0),
    canSee: bound("canSee", 2),
    sightLine: bound("sightLine", 3),
    brief: (player, briefing) => void call("brief", player, stringify(briefing, plain)),
    briefing: bound("briefing", 1),
    me: bound("me", 0),
    explain: bound("explain", 3),
    measure(name, value, how) {
      if (how !== "distinct" && !Number.isFinite(Number(value))) throw new TypeError(`${show(value)} is not a number`);
      call("measure", name, String(how === "distinct" ? value : Number(value)), how);
    },
    plot: bound("plot", 2),
  };
  Object.assign(world, { Engine: Object.freeze(engine), console: { log: engine.log } });

  return {
    show,
    /** @type {(steps: number, work: number) => void} */
    allow(steps, work) {
      __tabor_left = steps;
      __tabor_work = work;
      __tabor_depth = 0;
    },
    at: () => __tabor_at,
    /** @type {(text: string) => void} */
    restore: (text) => void (saved = text ? parse(text) : { state: {}, components: {}, timers: [] }),
    /** @type {(index: number, event: string) => unknown} */
    handle: (index, event) => handlers[index].call(undefined, parse(event)),
    /** Takes the timers that are due. @type {(tick: number) => string} */
    due(tick) {
      const due = saved.timers.filter((timer) => timer.tick <= tick);
      saved.timers = saved.timers.filter((timer) => timer.tick > tick);
      return stringify(due.map((timer) => [`timer ${timer.name}`, timer.data]));
    },
    nextTimer: () => saved.timers.reduce((first, timer) => Math.min(first, timer.tick), 0x7fffffff),
    save() {
      for (const [name, rows] of Object.entries(saved.components)) {
        const alive = /** @type {number[]} */ (call("alive", Object.keys(rows).map(Number)));
        saved.components[name] = Object.fromEntries(alive.map((id) => [id, rows[id]]));
      }
      return stringify(saved, plain);
    },
    /** The names that can follow a path like `Engine.state.`; it calls nothing. @type {(path: string) => string[]} */
    complete(path) {
      let object = path.split(".").slice(0, -1).reduce((outer, name) => outer?.[name], world);
      const names = [];
      for (; object != null && object !== Object.prototype; object = Object.getPrototypeOf(object)) {
        names.push(...Object.getOwnPropertyNames(object));
      }
      return names.filter((name) => !name.startsWith("__"));
    },
  };
})(__tabor_native);
