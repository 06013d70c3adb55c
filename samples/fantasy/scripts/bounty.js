// A unit with a `bounty` among its properties leaves so much mana to the enemy who stands nearest when it falls.

Engine.on("died", ({ kind, player, at }) => {
  const mana = Engine.kind(kind)?.properties.bounty;
  if (!mana) return;
  const team = Engine.player(player).team;
  const near = Engine.find({ near: at, within: 20, isBuilding: false }).slice(0, 30).flatMap((id) => Engine.get(id) ?? []);
  const finder = near.find((unit) => Engine.player(unit.player).team !== team);
  if (finder) {
    Engine.give(finder.player, { mana });
    Engine.say({ message: "bounty", values: { mana } }, finder.player);
  }
});
