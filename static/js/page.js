// Dialogs, tabs and copying: the parts of a page that need no server.
import "./actions.js";
import "./morph.js";
import { notify, openDialog, tellOfFailure, words } from "./toasts.js";

export function showTab(name) {
  const buttons = [...document.querySelectorAll(".tabs [data-tab]")];
  const chosen = buttons.find((button) => button.dataset.tab === name) ?? buttons[0];
  for (const button of buttons) {
    button.toggleAttribute("aria-current", false);
    document.getElementById(`tab-${button.dataset.tab}`).classList.toggle("current", button === chosen);
  }
  chosen?.setAttribute("aria-current", "page");
  document.dispatchEvent(new CustomEvent("tab", { detail: chosen?.dataset.tab }));
}

// The server reads these, so that a reload paints the same view at once.
export function keepInAddress(name, value) {
  const address = new URL(location);
  address.hash = "";
  if (value) {
    address.searchParams.set(name, value);
  } else {
    address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

async function copy(field) {
  const hidden = field.hidden;
  field.hidden = false;
  field.select();
  let copied = false;
  try {
    await navigator.clipboard.writeText(field.value);
    copied = true;
  } catch {
    copied = document.execCommand("copy"); // plain HTTP has no `navigator.clipboard`
  }
  field.hidden = hidden && copied;
  if (copied) {
    notify(words.copied, { seconds: 1.2 });
  } else {
    notify(words.copyByHand);
  }
}

export async function copyText(text) {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true, hidden: true });
  document.getElementById("notices").append(field);
  await copy(field);
  setTimeout(() => field.remove(), field.hidden ? 0 : 20000);
}

function tickOnly(sheet, dialogId) {
  for (const box of document.querySelectorAll(`#${dialogId} [name="sheets[]"]`)) {
    box.checked = box.value === sheet;
    box.dataset.dirty = box.form.id;
  }
}

function press(button) {
  const { tab, open, only, ticks, close, copy: fieldId } = button.dataset;
  if (tab) {
    showTab(tab);
    keepInAddress("tab", tab);
  }
  if (close !== undefined) button.closest("dialog").close();
  if (open) openDialog(document.getElementById(open));
  if (ticks) document.getElementById(ticks).click();
  if (only) tickOnly(only, open);
  if (fieldId) copy(document.getElementById(fieldId));
}

let pressedOn; // a drag that selects text may end on the backdrop, and must not close the dialog
document.addEventListener("pointerdown", ({ target }) => {
  pressedOn = target;
});

function isOnBackdrop({ target, clientX: x, clientY: y }) {
  if (target.tagName !== "DIALOG" || pressedOn !== target) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

function closePopUpsAwayFrom(target) {
  if (target.closest("dialog")) return;
  for (const pop of document.querySelectorAll("details.pop[open]")) {
    if (!pop.contains(pressedOn) && !pop.contains(target)) {
      pop.open = false;
    }
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) press(button);
  if (isOnBackdrop(event)) event.target.close();
  closePopUpsAwayFrom(event.target);
});

document.addEventListener("keydown", (event) => {
  const pop = document.querySelector("details.pop[open]");
  if (event.key !== "Escape" || !pop) return;
  const isBehindDialog = document.querySelector("dialog[open]") && !pop.closest("dialog");
  if (isBehindDialog) return;
  event.preventDefault();
  pop.open = false;
  pop.querySelector("summary").focus();
});

function focusPopUp({ target }) {
  if (!target.matches("details.pop[open]:not(.up)")) return;
  target.querySelector("input:not([type=hidden])")?.focus();
}
document.addEventListener("toggle", focusPopUp, { capture: true });

// What was fetched last must not be on show while the next thing loads.
const FORGOTTEN = ["link", "writing", "person", "adding", "builder", "roll", "item", "stash"];
function forgetFetched({ target }) {
  target.querySelector(FORGOTTEN.map((name) => `#${name}-body`).join())?.replaceChildren();
}
document.addEventListener("close", forgetFetched, { capture: true });

function giveUpOn({ target, detail }) {
  if (target.matches("[data-previewed]")) return;
  // The dialog that was opened for the answer has nothing to show.
  if (target.dataset.open) document.getElementById(target.dataset.open).close();
  tellOfFailure(detail.xhr?.responseText);
}
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, giveUpOn);
}
