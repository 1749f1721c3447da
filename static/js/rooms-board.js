import "./clocks.js";
import { keepScreenOn, pageRefresher } from "./rooms-live.js";
import { followRoom } from "./rooms-stream.js";

followRoom(document.getElementById("board").dataset.events, pageRefresher());
keepScreenOn();
