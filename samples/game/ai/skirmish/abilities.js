// In a fight, uses the abilities that are not automatic.

import { entities } from "scripts/geometry.js";
import { kindOf, roles } from "./roles.js";

/** In one turn, it looks at no more casters than this. */
const MAX_CASTERS = 12;

/** The order that suits an ability now, if any. @type {(view: import("./knowledge.js").View, caster: Entity, ability: Ability) => Command | undefined} */
function aim(view, { at: near }, { name, target, affects, range, radius, heals }) {
  const within = target === "none" ? Math.max(radius, 8) : range;
  const [enemy] = entities(view.theirs({ kinds: roles().soldiers, near, within: affects === "friends" ? within + 12 : within }).slice(0, 1));
  const friends = affects === "friends" ? entities(view.own({ kinds: roles().soldiers, near, within }).slice(0, 12)) : [];
  const friend = friends.find((it) => (heals > 0 ? it.health + heals / 2 <= it.maxHealth : enemy && it.isFighting));
  const chosen = affects === "friends" && (heals > 0 || target === "friend") ? friend : enemy;
  return chosen && { type: "use", ability: name, target: chosen.id };
}

/** @type {(view: import("./knowledge.js").View) => void} */
export function useAbilities(view) {
  const casters = view.own({ kinds: roles().casters, near: view.soldiers[0]?.at ?? view.front }).slice(0, MAX_CASTERS);
  for (const caster of entities(casters)) {
    for (const ability of kindOf(caster.kind).abilities.flatMap((name) => Engine.ability(name) ?? [])) {
      const isReady = !ability.isAutomatic && !ability.isAura && Engine.cooldown(caster.id, ability.name) === 0;
      const order = isReady && aim(view, caster, ability);
      if (order) Engine.order(view.me.id, [caster.id], order);
    }
  }
}
