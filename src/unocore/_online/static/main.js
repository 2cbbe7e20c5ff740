import { toast } from "./dom.js";
import { showHome } from "./home.js";
import { showRoom } from "./room.js";

addEventListener("unhandledrejection", ({ reason }) => toast(reason.message));

const id = location.pathname.match(/^\/t\/([^/]+)$/)?.[1];
const main = document.getElementById("main");
if (id) showRoom(main, id);
else showHome(main);
