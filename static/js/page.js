// Dialogs, tabs and copying: the parts of a page that need no server.
import "./actions.js";
import "./morph.js";
import { notify, openDialog, words } from "./notices.js";

export function showTab(name) {
  const buttons = [...document.querySelectorAll(".tabs [data-tab]")];
  const chosen = buttons.find((button) => button.dataset.tab === name) ?? buttons[0];
  for (const button of buttons) {
    button.toggleAttribute("aria-current", false);
    document.getElementById(`tab-${button.dataset.tab}`).classList.toggle("current", button === chosen);
  }
  chosen?.setAttribute("aria-current", "page");
  document.dispatchEvent(new Event("tab"));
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
  notify(copied ? words.copied : words.copyByHand, { seconds: copied ? 1.2 : 6 });
}

let pressedOn; // a drag that selects text may end on the backdrop, and must not close the dialog
document.addEventListener("pointerdown", ({ target }) => (pressedOn = target));

document.addEventListener("click", (event) => {
  const { target } = event;
  const { tab, open, only, close, copy: copied } = target.closest("button")?.dataset ?? {};
  if (tab) {
    showTab(tab);
    history.replaceState(null, "", `#${tab}`);
  }
  if (close !== undefined) target.closest("dialog").close();
  if (open) openDialog(document.getElementById(open));
  for (const box of only ? document.querySelectorAll(`#${open} [name="sheets[]"]`) : []) {
    box.checked = box.value === only;
    box.dataset.dirty = box.form.id;
  }
  if (copied) copy(document.getElementById(copied));
  if (target.tagName === "DIALOG" && pressedOn === target) {
    const box = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
  }
  for (const pop of document.querySelectorAll("details.pop[open]")) {
    if (!pop.contains(pressedOn) && !pop.contains(target) && !target.closest("dialog")) pop.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const pop = document.querySelector("details.pop[open]");
  if (event.key !== "Escape" || !pop || (document.querySelector("dialog[open]") && !pop.closest("dialog"))) return;
  event.preventDefault();
  pop.open = false;
  pop.querySelector("summary").focus();
});

document.addEventListener("toggle", ({ target }) => {
  if (target.matches("details.pop[open]:not(.up)")) target.querySelector("input:not([type=hidden])")?.focus();
}, true);

// What was fetched last must not be on show while the next thing loads.
document.addEventListener("close", ({ target }) => target.querySelector("#link-body, dialog.low > *")?.replaceChildren(), true);

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => target.matches("[data-previewed]") || notify(words.unreachable));
}

showTab(location.hash.slice(1));
