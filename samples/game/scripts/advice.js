// Tells a new player what to do next, until they have done it.

/** Each has a message in languages/en.ftl. */
const BUILDINGS = ["field", "barracks", "mine", "house"];

Engine.on("start", () => Engine.after(6, "advice"));

Engine.onTimer("advice", () => {
  const next = BUILDINGS.find((kind) => Engine.find({ player: 1, kind }).length === 0);
  if (next && !Engine.player(1).bot) {
    Engine.say({ message: `advice-${next}` }, 1);
    Engine.after(30, "advice");
  }
});
