// A company that is down to its last few runs for home, and a side that has lost nine in ten has lost.

const LAST_FEW = 6;

/** @type {Component<boolean>} */
const routed = Engine.defineComponent("routed");

Engine.on("start", () => {
  Engine.state.strength = Engine.players().map((player) => player.population);
});

Engine.every(2, () => {
  for (const player of Engine.players().filter((each) => !each.isDefeated)) {
    for (const { members, task } of Engine.formations(player.id)) {
      const leader = members.length <= LAST_FEW && task === "hunt" ? Engine.get(members[0]) : null;
      if (leader && leader.health < leader.maxHealth && !routed.get(leader.id)) {
        routed.set(leader.id, true);
        Engine.order(player.id, members, { type: "move", at: player.start });
      }
    }
    if (10 * player.population < Engine.state.strength[player.id - 1]) {
      Engine.defeat(player.id);
    }
  }
});
