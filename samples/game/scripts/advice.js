// Tells a new player what to do next, until he has done it.

/** @type {[building: string, advice: string][]} */
const STEPS = [
  ["field", "Select some peasants and build a field by the hall: everyone eats. Right-click trees or rock for wood and stone."],
  ["barracks", "Build barracks, and train pikemen. The enemy comes soon after the peace ends."],
  ["mine", "Right-click gold, iron or coal with peasants to build a mine. Muskets need all three."],
  ["house", "Build houses, to make room for a larger army."],
];

Engine.on("start", () => Engine.after(6, "advice"));

Engine.onTimer("advice", () => {
  const next = STEPS.find(([kind]) => Engine.find({ player: 1, kind }).length === 0);
  if (next && !Engine.player(1).bot) {
    Engine.say(next[1], 1);
    Engine.after(30, "advice");
  }
});
