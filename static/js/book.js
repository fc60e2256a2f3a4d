// The chronicle under its read-only link.
import { showTimes } from "./times.js";
import "./viewer.js";

showTimes();
