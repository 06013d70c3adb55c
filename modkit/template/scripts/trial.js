// Save this while the game runs, and the change takes effect at once. engine.d.ts lists all that Engine can do.

Engine.on("start", () => {
  Engine.state.fallen = 0;
  Engine.after(20, "relief");
});

Engine.on("died", (event) => {
  if (event.player === 2) {
    Engine.state.fallen += 1;
  }
});

Engine.onTimer("relief", () => {
  Engine.say(`${Engine.state.fallen} of them have fallen, and help is here.`);
  for (let file = 0; file < 6; file++) {
    Engine.spawn("cuirassier", 1, [160 + 2 * file, 228]);
  }
});
