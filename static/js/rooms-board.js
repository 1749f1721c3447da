import { followRoom, keepScreenOn, pageRefresher } from "./rooms-live.js";

followRoom(document.getElementById("board").dataset.events, pageRefresher());
keepScreenOn();
