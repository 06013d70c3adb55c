// For comparison: it leaves savers alone.

import { play } from "./raid/play.js";

play({ hunts: false, isMarkedOnly: false });
