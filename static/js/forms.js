// What a form has been given by hand, and what it sends.
import { inUtc } from "./times.js";

const REAL_DICE = `real-dice ${location.pathname}`;
const STARTS_LIKE_DICE = /^[\s+−–—-]*(\/|\d*\s*[dдкk][\d%])/i;

export function usesRealDice() {
  const isOffered = document.querySelector("[data-real-dice]") !== null;
  return isOffered && localStorage.getItem(REAL_DICE) === "on";
}

export function showRealDice() {
  for (const box of document.querySelectorAll("[data-real-dice]")) {
    box.checked = usesRealDice();
  }
}

function valueOf(field) {
  if (field.type === "checkbox") return String(field.checked);
  if (field.type === "datetime-local") return inUtc(field.value);
  return field.value;
}

// A list, named `names[]` or `gear.0.load`, counts as edited as a whole if any part of it was.
function isEdited(field, form) {
  if (field.name.endsWith("[]")) {
    return form.querySelector(`[name="${field.name}"][data-dirty]`) !== null;
  }
  if (field.name.includes(".")) {
    const [list] = field.name.split(".");
    return form.querySelector(`[name^="${list}."][data-dirty]`) !== null;
  }
  return "dirty" in field.dataset;
}

// A `data-changes` form sends only what was edited, so that it cannot undo someone else's change.
function isSent(field, form, submitter) {
  if (!field.name || field.matches(":disabled")) return false;
  if (field.type === "submit" && field !== submitter) return false;
  const only = submitter?.dataset.fields ?? form.dataset.fields;
  const [argument] = field.name.split(/[.[]/);
  if (only !== undefined && !only.split(" ").includes(argument)) return false;
  if ("changes" in form.dataset && field.type !== "hidden") return isEdited(field, form);
  return true;
}

// Returns the `values` for the server, and `sent`: what each field held at the time.
export function readForm(form, submitter) {
  const [from, to] = submitter?.dataset.rename?.split(":") ?? [];
  const values = new URLSearchParams();
  const sent = new Map();
  for (const field of form.elements) {
    if (!isSent(field, form, submitter)) continue;
    sent.set(field, valueOf(field));
    const listed = field.name.endsWith("[]");
    const isPick = field.type === "radio" || (listed && field.type === "checkbox");
    if (!isPick || field.checked) {
      const name = field.name === from ? to : field.name;
      values.append(name, listed ? field.value : valueOf(field));
    } else if (listed) {
      values.append(field.name, ""); // so that a list with nothing ticked is still sent
    }
  }
  return { values, sent };
}

// After a success. Whatever was typed since the form was sent stays as it is.
export function settle(form, sent) {
  const showsState = "changes" in form.dataset || ("atOnce" in form.dataset && !("resets" in form.dataset));
  let restored = false;
  for (const [field, value] of sent) {
    if (!("dirty" in field.dataset) || "sticky" in field.dataset || valueOf(field) !== value) continue;
    delete field.dataset.dirty;
    if (!showsState) {
      restore(field);
      restored = true;
    }
  }
  if (!form.querySelector("[data-dirty]")) delete form.dataset.edited;
  if (restored) refreshPreview(form);
}

// Puts back what the server drew.
export function restore(field) {
  if (field.tagName === "SELECT") {
    const drawn = [...field.options].findIndex((option) => option.defaultSelected);
    field.selectedIndex = Math.max(0, drawn);
  } else if (field.type === "checkbox" || field.type === "radio") {
    field.checked = field.defaultChecked;
  } else {
    field.value = field.defaultValue;
  }
}

function refreshPreview(form) {
  for (const preview of form.querySelectorAll("[data-previewed]")) {
    htmx.trigger(preview, "stale");
  }
}

document.addEventListener("input", ({ target: field }) => {
  if ("realDice" in field.dataset) {
    localStorage.setItem(REAL_DICE, field.checked ? "on" : "off");
    showRealDice();
    return;
  }
  if (!field.form?.dataset.do) return;
  field.dataset.dirty = field.form.id;
  field.form.dataset.edited = "";
  if (!("noPreview" in field.dataset)) refreshPreview(field.form);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.form && "atOnce" in field.form.dataset) {
    field.form.requestSubmit();
  }
  if ("resends" in field.dataset) {
    field.closest("fieldset").querySelector("[aria-pressed=true]")?.click();
  }
});

// Enter would press the form's first button, which in these forms is a choice with a price.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter") return;
  if (!field.matches("input[data-no-enter], [data-no-enter] input, .roller input")) return;
  event.preventDefault();
  field.closest("details.pop")?.removeAttribute("open");
  field.blur();
});

// Under a player's log, Enter rolls what starts like dice, and says anything else.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !field.matches(".player #compose-text")) return;
  if (STARTS_LIKE_DICE.test(field.value)) return;
  event.preventDefault();
  field.form.querySelector("[data-rename]").click();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const typed = parseInt(field.value.replace(/[−–—]/, "-"), 10) || 0;
  const value = typed + Number(button.dataset.step);
  field.value = Math.max(field.dataset.min, Math.min(value, field.dataset.max));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

function fill(field, value) {
  if (field.type === "checkbox") {
    field.checked = Boolean(value);
  } else {
    field.value = value;
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-clear-row]")?.closest(".grid-row");
  if (!row) return;
  for (const field of row.querySelectorAll("input, select, textarea")) {
    fill(field, "");
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-check-all]");
  if (!button) return;
  const boxes = [...button.closest("form").querySelectorAll(`[name="${button.dataset.checkAll}"]`)];
  const check = boxes.some((box) => !box.checked);
  for (const box of boxes) {
    fill(box, check);
  }
});

// Cells copied from a spreadsheet spread over the grid.
document.addEventListener("paste", (event) => {
  let row = event.target.closest?.(".grid-row");
  const text = event.clipboardData.getData("text").trimEnd();
  if (!row || event.target.tagName !== "INPUT" || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const first = [...row.querySelectorAll("input, select")].indexOf(event.target);
  for (const line of text.split(/\r?\n/)) {
    if (!row) break;
    const fields = [...row.querySelectorAll("input, select")].slice(first);
    for (const [place, cell] of line.split("\t").entries()) {
      if (fields[place]) fill(fields[place], cell.trim());
    }
    row = row.nextElementSibling;
  }
});

showRealDice();
