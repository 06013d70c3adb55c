// Plays either side of a raid, as the leader of its five.

import { play } from "./raid/play.js";

play({ hunts: true, isMarkedOnly: false });
