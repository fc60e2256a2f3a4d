// The host's page.
import { showTimes } from "./times.js";

showTimes();
document.getElementById("fresh-backup")?.click();
