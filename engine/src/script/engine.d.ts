// What Tabor's scripts can call. Numbers that are given to the engine are rounded down.

/** A cell: x and y from the top left. */
type Cell = [x: number, y: number];
/** Names a unit or a building for as long as it lives. */
type EntityId = number;
/** Counted from 1; 0 is nobody. */
type PlayerId = number;
type Resource = "food" | "wood" | "stone" | "gold" | "iron" | "coal";
type Task = "idle" | "move" | "advance" | "attack" | "hold" | "hunt" | "gather" | "build";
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
  isDefeated: boolean;
}

/** All that is given must hold. */
interface Query {
  player?: PlayerId;
  /** A definition's name, or that of one which it inherits from. */
  kind?: string;
  isBuilding?: boolean;
  task?: Task;
  /** Sorts them by their distance from here. */
  near?: Cell;
  /** Cells from `near`. */
  within?: number;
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
  | { type: "stop" | "hold" | "hunt" | "cancel" | "destroy" }
  | { type: "form"; shape: Shape }
  | { type: "work"; at: Cell }
  | { type: "build"; kind: string; at: Cell; to?: Cell }
  | { type: "train"; kind: string; count?: number }
  | { type: "research"; upgrade: string }
  | { type: "gate"; open: boolean };

interface Zone {
  id: number;
  centre: Cell;
  area: number;
  links: number[];
}

interface Situation {
  from?: Cell;
  /** Known enemies, which are danger points too. */
  threats?: Cell[];
  ally?: Cell;
  side?: string;
  /** "flee" unless another is given. */
  profile?: string;
}

interface SavePosition {
  at: Cell;
  score: number;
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

  /** Carries it out at once, as if `player` had given it. Returns why it was refused, or null. */
  order(player: PlayerId, to: EntityId[], command: Command): string | null;
  /** Adds a unit near the cell, or a finished building on it. Returns null if there is no room. */
  spawn(kind: string, player: PlayerId, at: Cell): EntityId | null;
  /** Takes health away whatever the armour, or with a negative amount heals. */
  hurt(id: EntityId, amount: number): void;
  /** Takes it out of the game, with no death. */
  remove(id: EntityId): void;
  /** Adds to a stock, or with negative amounts takes from it. */
  give(player: PlayerId, amounts: Partial<Record<Resource, number>>): void;
  /** Shows a line to one player, or to all. */
  say(text: string, player?: PlayerId): void;
  /** Ends the game; team 0 makes it a draw. */
  win(team: number): void;
  defeat(player: PlayerId): void;
  /** To the console and the log. So does `console.log`. */
  log(...values: unknown[]): void;

  /**
   * Where a walker's way starts, bends and ends, or null if there is none. A blocked end moves to the nearest open
   * cell. With `player`, his danger counts.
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
};

declare const console: { log(...values: unknown[]): void };
