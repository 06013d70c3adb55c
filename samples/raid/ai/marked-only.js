// For comparison: it hides only where the map's maker has marked a save position.

import { play } from "./raid/play.js";

play({ hunts: true, isMarkedOnly: true });
