// Says under the line what Enter will do with it. The server reads the line, so the hint and the deed cannot differ.
import { usesRealDice } from "./forms.js";

const PAUSE = 150; // after a keystroke, in milliseconds
let timer;

function lineOf(form) {
  const query = new URLSearchParams(new FormData(form));
  query.set("enter", "");
  return String(query);
}

async function fetchHint(line) {
  try {
    const response = await fetch(`preview/command?${line}`, { headers: { Accept: "application/json" } });
    return response.ok ? await response.json() : {};
  } catch {
    return {};
  }
}

async function showHint() {
  const form = document.getElementById("compose");
  const line = lineOf(form);
  const hint = form.elements.formula.value.trim() ? await fetchHint(line) : {};
  if (line !== lineOf(form)) return;
  const place = document.getElementById("compose-hint");
  place.textContent = hint.text ?? "";
  place.classList.toggle("refused", Boolean(hint.refused));
  const enter = document.getElementById("compose-enter");
  if (hint.dice) {
    enter.dataset.rolls = hint.dice;
  } else {
    delete enter.dataset.rolls;
  }
}

function showHintSoon() {
  clearTimeout(timer);
  timer = setTimeout(showHint, PAUSE);
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "compose") showHintSoon();
});

// The line may now be empty, or be for another sheet or group.
for (const name of ["done", "updated"]) {
  document.addEventListener(name, () => {
    if (document.getElementById("compose-hint").textContent) showHintSoon();
  });
}

// Whoever types in real dice must be asked for them, so their Enter waits to learn whether the line is a roll.
document.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || event.target.id !== "compose-text" || event.isComposing || !usesRealDice()) return;
  event.preventDefault();
  await showHint();
  document.getElementById("compose-enter").click();
});

// "Open", once chosen for the whole table, must not carry over to a closed group's tab.
let addressed;
function keepToTheGroup() {
  const { audience, group } = document.getElementById("compose").elements;
  const now = `${group.value} ${"startsOnGroup" in audience.form.dataset}`;
  if (addressed !== now && audience.value === "all" && "startsOnGroup" in audience.form.dataset) {
    delete audience.dataset.dirty;
    audience.value = "group";
  }
  addressed = now;
}
document.addEventListener("updated", keepToTheGroup);
keepToTheGroup();
