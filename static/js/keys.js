// The dashboard's keys, and the command line's memory. A key presses whatever names it in `data-key`.
import { showView } from "./story.js";

const SWITCH = "keys";
const COMMANDS = `commands ${location.pathname}`;
const REMEMBERED = 50;

// These two sit on different keys in different layouts.
const BY_CHARACTER = { "/": "Slash", "?": "Shift+Slash" };

// The name before or after that of the open sheet. With none open, the last or the first.
function neighbour(step) {
  const names = [...document.querySelectorAll("#squad .name")];
  const open = new URLSearchParams(location.search).get("sheet");
  const place = names.findIndex((name) => name.dataset.focus === open);
  if (place < 0) return names.at(Math.min(step, 0));
  return names.at((place + step) % names.length);
}

function controlFor({ code, key, shiftKey }) {
  const byPlace = shiftKey ? `Shift+${code}` : code;
  const name = BY_CHARACTER[key] ?? byPlace;
  if (name === "KeyU") return document.querySelector("#log .undo");
  if (name === "BracketLeft") return neighbour(-1);
  if (name === "BracketRight") return neighbour(1);
  return document.querySelector(`[data-key="${name}"]`);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (document.querySelector("dialog[open]") || localStorage.getItem(SWITCH) === "off") return;
  if (event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (control.tagName === "INPUT") {
    if (control.offsetParent === null) showView("log");
    control.select();
  } else {
    control.click();
  }
});

const box = document.getElementById("keys-on");
box.checked = localStorage.getItem(SWITCH) !== "off";
box.addEventListener("change", () => localStorage.setItem(SWITCH, box.checked ? "on" : "off"));

const commands = JSON.parse(localStorage.getItem(COMMANDS) ?? "[]");
let back = -1; // which of them the line shows, counting from the newest

document.addEventListener("done", ({ detail }) => {
  if (detail.options.do !== "command") return;
  const typed = detail.values.get("formula") ?? detail.values.get("text");
  if (!typed) return;
  if (typed !== commands[0]) commands.unshift(typed);
  localStorage.setItem(COMMANDS, JSON.stringify(commands.slice(0, REMEMBERED)));
  back = -1;
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || event.target.id !== "compose-text") return;
  const place = Math.max(-1, Math.min(back + step, commands.length - 1));
  if (place === back) return;
  event.preventDefault();
  back = place;
  event.target.value = commands[back] ?? "";
  event.target.dispatchEvent(new Event("input", { bubbles: true }));
});
