// A large town, every upgrade, cannon, and large attacks.

import { play } from "./skirmish/play.js";

play({ peasants: 70, barracks: 5, stables: 2, towers: 2, army: 320, attack: 150, raiders: 6, researches: true });
