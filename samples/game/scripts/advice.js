// Tells a new player what to do next. Each tip comes once, and only if they have not done it yet.

/** Each has a message in languages/en.ftl. */
const BUILDINGS = ["field", "barracks", "mine", "house"];

Engine.on("start", () => Engine.after(6, "advice", 0));

Engine.onTimer("advice", (first) => {
  const next = BUILDINGS.findIndex((kind, place) => place >= first && Engine.find({ player: 1, kind }).length === 0);
  if (next >= 0 && !Engine.player(1).bot) {
    Engine.say({ message: `advice-${BUILDINGS[next]}` }, 1);
    Engine.after(30, "advice", next + 1);
  }
});
