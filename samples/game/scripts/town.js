// The second player's peasants build a town and work in it, which gives the first something to raid.

const PLAYER = 2;
/** What to build, in turn, and for a mine on what. */
const PLAN = [
  ["field"],
  ["house"],
  ["barracks"],
  ["tower"],
  ["house"],
  ["stable"],
  ["mine", "gold"],
  ["mine", "iron"],
  ["mine", "coal"],
  ["field"],
];
const GANG = 3;

Engine.on("start", () => {
  Engine.state.townStep = 0;
});

Engine.every(4, () => {
  const { start } = Engine.player(PLAYER);
  const idle = Engine.find({ player: PLAYER, kind: "peasant", task: "idle" });
  const step = PLAN[Engine.state.townStep];
  if (!step) {
    return;
  }
  if (idle.length === 0) {
    const halls = Engine.find({ player: PLAYER, kind: "hall" }).filter((hall) => Engine.get(hall)?.queue.length === 0);
    Engine.order(PLAYER, halls, { type: "train", kind: "peasant", count: 2 });
    return;
  }
  const [kind, ore] = step;
  const deposit = ore ? Engine.find({ kind: ore, near: start, within: 60 })[0] : undefined;
  const at = ore ? deposit && Engine.get(deposit)?.at : Engine.findPlot(kind, PLAYER, start);
  const refusal = at ? Engine.order(PLAYER, idle.slice(0, GANG), { type: "build", kind, at }) : null;
  // It waits only for a building that this one needs.
  if (!refusal?.includes("needs")) {
    Engine.state.townStep += 1;
  }
});
