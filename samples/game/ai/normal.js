// A fair town, with cavalry that raids.

import { play } from "./skirmish/play.js";

play({ peasants: 34, barracks: 2, stables: 1, towers: 1, army: 110, attack: 64, raiders: 4, researches: false });
