// What Tabor's scripts can call. Numbers that are given to the engine are rounded down.

/** A cell: x and y from the top left. */
type Cell = [x: number, y: number];
/** Names a unit or a building for as long as it lives. */
type EntityId = number;
/** Counted from 1; 0 is nobody. */
type PlayerId = number;
/** The name of a definition in `resources`. */
type Resource = string;
/** A text as it stands, or a message of the mods' translations with the values of its variables. */
type PlayerText = string | { message: string; values?: Record<string, string | number> };
type Layer = "land" | "water" | "air";
type Task = "idle" | "move" | "advance" | "attack" | "hold" | "hunt" | "gather" | "build" | "use";
type Shape = "line" | "column" | "square" | "loose";

interface Entity {
  id: EntityId;
  kind: string;
  player: PlayerId;
  nation: string;
  at: Cell;
  /** Degrees clockwise from the top of the map. */
  facing: number;
  health: number;
  maxHealth: number;
  task: Task;
  isBuilding: boolean;
  /** False for a building that is still going up. */
  isFinished: boolean;
  isMoving: boolean;
  isFighting: boolean;
  /** For a unit with `senses`: the last enemy that it has heard, to within a few cells. */
  noise: { at: Cell; tick: number; isShot: boolean } | null;
  /** What a building is to make, in turn. */
  queue: string[];
}

interface Player {
  id: PlayerId;
  nation: string;
  team: number;
  start: Cell;
  stock: Record<Resource, number>;
  population: number;
  room: number;
  kills: number;
  losses: number;
  upgrades: string[];
  bot: string | null;
  isDefeated: boolean;
}

interface Definition {
  name: string;
  title: string;
  /** Its free fields. */
  properties: Record<string, any>;
}

/** A unit or a building, before any upgrade. Distances are in cells. */
interface Kind extends Definition {
  /** Its own name, and those of all that it inherits from. */
  lineage: string[];
  isBuilding: boolean;
  isWorker: boolean;
  cost: Record<Resource, number>;
  health: number;
  damage: number;
  range: number;
  /** In a second. */
  speed: number;
  sight: number;
  movesOn: Layer;
  /** Null for a unit. */
  form: "solid" | "flat" | "wall" | "gate" | "bridge" | "deposit" | "mine" | "dock" | null;
  weapon: { hits: Layer[]; cost: Record<Resource, number>; hasBlast: boolean } | null;
  abilities: string[];
  needs: string[];
  /** In a second. */
  upkeep: Record<Resource, number>;
  income: Record<Resource, number>;
  room: number;
  trains: string[];
  researches: string[];
  stores: Resource[];
  yields: Resource | null;
  workers: number;
}

interface Nation extends Definition {
  units: string[];
  buildings: string[];
  upgrades: string[];
}

interface Ability extends Definition {
  target: "none" | "place" | "friend" | "enemy";
  affects: "friends" | "enemies" | "all";
  range: number;
  radius: number;
  cost: Record<Resource, number>;
  /** In seconds. */
  cooldown: number;
  damage: number;
  heals: number;
  isAutomatic: boolean;
  isAura: boolean;
}

/** In the units of a definition, with decimals. `health` is the most that it can have. */
interface Stats {
  health: number;
  armour: number;
  damage: number;
  range: number;
  reload: number;
  speed: number;
  carries: number;
}

/** All that is given must hold. */
interface Query {
  player?: PlayerId;
  /** A definition's name, or that of one which it inherits from. */
  kind?: string;
  /** Any of the definitions of exactly these names. */
  kinds?: string[];
  isBuilding?: boolean;
  task?: Task;
  /** Sorts them by their distance from here. */
  near?: Cell;
  /** Cells from `near`. */
  within?: number;
  /** The name of a region of the map. */
  region?: string;
}

/** Rectangles of the same name make one region. */
interface Region {
  name: string;
  from: Cell;
  to: Cell;
  properties: Record<string, boolean | number | string>;
}

type ObjectiveState = "hidden" | "open" | "done" | "failed";

interface Objective {
  name: string;
  text: string;
  /** Null if it is for all. */
  player: PlayerId | null;
  state: ObjectiveState;
  /** The middle of its region. */
  at: Cell | null;
}

interface Formation {
  shape: Shape;
  at: Cell;
  task: Task;
  members: EntityId[];
}

type Command =
  | { type: "move" | "advance"; at: Cell; facing?: number }
  | { type: "attack"; target: EntityId }
  /** They advance there and back, again and again. */
  | { type: "patrol"; at: Cell }
  /** It follows the orders that they have. A building's site is laid at once. */
  | { type: "move" | "advance" | "patrol" | "work"; at: Cell; queued: true }
  | { type: "attack"; target: EntityId; queued: true }
  | { type: "build"; kind: string; at: Cell; to?: Cell; queued: true }
  | { type: "stop" | "hold" | "hunt" | "cancel" | "destroy" }
  | { type: "form"; shape: Shape }
  | { type: "work"; at: Cell }
  | { type: "build"; kind: string; at: Cell; to?: Cell }
  | { type: "train"; kind: string; count?: number }
  | { type: "research"; upgrade: string }
  | { type: "gate"; open: boolean }
  /** Each of them that is ready goes into range, and uses it once. */
  | { type: "use"; ability: string; target?: EntityId | Cell; at?: Cell }
  /** Turns those who neither move nor fight. */
  | { type: "face"; degrees: number }
  /** All the zones that the player's routes are to shun, with the per cent more that a step counts. */
  | { type: "avoid"; zones: [zone: number, percent: number][] }
  /** Does nothing but raise the event "signal". */
  | { type: "signal"; name: string; at?: Cell };

interface Zone {
  id: number;
  centre: Cell;
  area: number;
  links: number[];
}

interface Situation {
  from?: Cell;
  /** Known enemies. */
  threats?: Cell[];
  /** What is about to blow up; if left out, the threats. */
  dangers?: Cell[];
  ally?: Cell;
  side?: string;
  /** "flee" unless another is given. */
  profile?: string;
  /** Gives no more than so many. */
  most?: number;
}

interface SavePosition {
  at: Cell;
  zone: number;
  /** Out of 1,000: the sum of the terms. */
  score: number;
  terms: Record<string, number>;
  waysIn: number;
  sightLine: number;
  openDirections: number[];
  isMarked: boolean;
}

interface MapFacts {
  width: number;
  height: number;
  properties: Record<string, boolean | number | string>;
  objects: { kind: string; at: Cell; properties: Record<string, boolean | number | string> }[];
  spotRules: { radius: number; longSight: number; sightLimit: number };
}

/** The window shows its line and its marks, and a bot can read all of it. */
interface Briefing {
  line?: PlayerText;
  /** Rings on the ground, with a radius in cells. */
  marks?: { at: Cell; radius: number; label?: PlayerText; isUrgent?: boolean }[];
  facts?: any;
}

/** One of the things that a bot has weighed. A save position is one. */
interface Weighed {
  score: number;
  name?: string;
  at?: Cell;
  terms?: Record<string, number>;
}

interface Events {
  /** Once, in a new game; not when one is loaded or reloaded. */
  start: Record<string, never>;
  died: { id: EntityId; kind: string; player: PlayerId; at: Cell };
  hurt: { id: EntityId; by: PlayerId };
  trained: { id: EntityId };
  built: { id: EntityId };
  captured: { id: EntityId; from: PlayerId };
  researched: { player: PlayerId; upgrade: string };
  defeated: { player: PlayerId };
  signal: { player: PlayerId; ids: EntityId[]; name: string; at: Cell | null };
  /** An ability has been used, and its own fields have done their work on `affected`. Auras raise no event. */
  ability: { id: EntityId; player: PlayerId; ability: string; target: EntityId | null; at: Cell; affected: EntityId[] };
  /** A trigger's action `Call`. */
  call: { name: string; trigger: string };
}

/** A script's own data for entities. It is saved, and goes when its entity does. */
interface Component<T> {
  get(id: EntityId): T | undefined;
  set(id: EntityId, value: T): void;
  remove(id: EntityId): void;
  /** The entities that have it. */
  all(): EntityId[];
}

declare const Engine: {
  /** What must outlast a handler goes here, as plain JSON values. It is saved with the game. */
  readonly state: Record<string, any>;
  /** There are 25 ticks in a second. */
  tick(): number;

  /** Calls `handler` after the tick in which the event happens. Only while the module loads. */
  on<Name extends keyof Events>(event: Name, handler: (event: Events[Name]) => void): void;
  /** Calls `handler` every so many seconds. Only while the module loads. */
  every(seconds: number, handler: () => void): void;
  /** Says what the timers called `name` do. Only while the module loads. */
  onTimer(name: string, handler: (data: any) => void): void;
  /** Sets a timer, which is saved with the game. */
  after(seconds: number, name: string, data?: unknown): void;
  /** Only while the module loads. */
  defineComponent<T = any>(name: string): Component<T>;

  find(query?: Query): EntityId[];
  /** Null once it is gone. */
  get(id: EntityId): Entity | null;
  /** One of the engine's own components, with its integers as a saved game has them. */
  component(id: EntityId, name: string): Record<string, number> | null;
  formations(player: PlayerId): Formation[];
  players(): Player[];
  player(id: PlayerId): Player;
  map(): MapFacts;
  /** Null if no unit or building has the name. */
  kind(name: string): Kind | null;
  /** The names of all units and buildings. */
  kinds(): string[];
  resources(): (Definition & { isCarried: boolean })[];
  scenario(): Definition;
  nation(name: string): Nation | null;
  upgrade(name: string): (Definition & { cost: Record<Resource, number> }) | null;
  ability(name: string): Ability | null;
  effect(name: string): Omit<Definition, "title"> | null;
  /** As they are now, with upgrades and abilities. */
  stats(id: EntityId): Stats | null;
  /** The ticks until it can use the ability again. */
  cooldown(id: EntityId, ability: string): number;
  /** The kinds and upgrades that a worker can build or a building can make. */
  offers(id: EntityId): string[];
  /** The ticks of peace that are left. */
  peace(): number;

  /** Carries it out at once, as if `player` had given it. Returns why it was refused, or null. */
  order(player: PlayerId, to: EntityId[], command: Command): string | null;
  /** Adds a unit near the cell, or a finished building on it. Returns null if there is no room. */
  spawn(kind: string, player: PlayerId, at: Cell): EntityId | null;
  /** Takes health away whatever the armour, or with a negative amount heals. */
  hurt(id: EntityId, amount: number): void;
  /** Takes it out of the game, with no death. */
  remove(id: EntityId): void;
  /** Gives it these stats for good. Abilities and later upgrades add to them. */
  setStats(id: EntityId, stats: Partial<Stats>): void;
  /** It forgets its orders, and the event "captured" follows. */
  setOwner(id: EntityId, player: PlayerId): void;
  /** Puts a unit near the cell at once. Returns false if there is no room. */
  teleport(id: EntityId, to: Cell): boolean;
  regions(): Region[];
  objectives(): Objective[];
  setObjective(name: string, state: ObjectiveState): void;
  /** With `player`, only that one's. */
  moveCamera(at: Cell, player?: PlayerId): void;
  /** For those who see the cell. */
  playEffect(name: string, at: Cell): void;
  /** With `at`, only for those who see the cell. With `player`, only for that one. */
  playSound(name: string, at?: Cell | null, player?: PlayerId): void;
  /** Adds to a stock, or with negative amounts takes from it. */
  give(player: PlayerId, amounts: Partial<Record<Resource, number>>): void;
  /** Shows a line to one player, or to all. */
  say(text: PlayerText, player?: PlayerId): void;
  /** Replaces what a player knows of the scenario. Player 0's is for those who watch. */
  brief(player: PlayerId, briefing: Briefing): void;
  briefing(player: PlayerId): Briefing | null;
  /** Ends the game; team 0 makes it a draw. */
  win(team: number): void;
  defeat(player: PlayerId): void;
  /** To the console and the log. So does `console.log`. */
  log(...values: unknown[]): void;

  /**
   * Where a walker's way starts, bends and ends, or null if there is none. A blocked end moves to the nearest open
   * cell. With `player`, that player's danger counts.
   */
  path(from: Cell, to: Cell, player?: PlayerId): Cell[] | null;
  zones(): Zone[];
  zoneAt(at: Cell): number | null;
  /** Makes each step in the zone count so many per cent more on the routes that are found for `player`. */
  setDanger(player: PlayerId, zone: number, percent: number): void;
  danger(player: PlayerId, zone: number): number;
  /** The places to hide, best first. */
  savePositions(situation?: Situation): SavePosition[];
  /** The nearest place where `player` could build a `kind`, with room round it. */
  findPlot(kind: string, player: PlayerId, near: Cell): Cell | null;
  /** The terrain that yields it and is the shortest walk away, within 128 cells. */
  findResource(resource: Resource, near: Cell): Cell | null;
  /** Whether nothing stands between a man on one cell and a man on the other. */
  canSee(from: Cell, to: Cell): boolean;
  /** How far one sees in a direction, in cells up to `most`, which is at most 255. */
  sightLine(from: Cell, degrees: number, most?: number): number;

  /** In a bot: its player. */
  me(): PlayerId;
  /** In a bot: a decision, for `tabor replay --explain` and the window. The option that it takes comes first. */
  explain(what: string, why: string, options?: Weighed[]): void;
  /** A value for `tabor playtest`, which reports their mean (true counts as 1), their sum, or how many are distinct. */
  measure(name: string, value: number | boolean | string, how?: "mean" | "sum" | "distinct"): void;
  /** A point for the heat map of this name in `tabor playtest`. */
  plot(name: string, at: Cell): void;
};

declare const console: { log(...values: unknown[]): void };
