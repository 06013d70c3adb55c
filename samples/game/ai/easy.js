// A small town, and small attacks that come late.

import { play } from "./skirmish/play.js";

play({ peasants: 16, barracks: 1, stables: 0, towers: 0, army: 40, attack: 24, raiders: 0, researches: false });
