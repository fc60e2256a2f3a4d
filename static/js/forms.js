// What a form has been given by hand, and what it sends.
import { drawnIn } from "./drafts.js";
import { fill, markSent } from "./grids.js";
import { notify } from "./toasts.js";
import { inUtc } from "./times.js";
import { markTooLong } from "./typing.js";

const REAL_DICE = `real-dice ${location.pathname}`;
const SIGNED = /^\s*[+＋−–—－-]\s*[\d０-９]+\s*$/;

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

const isListed = (field) => field.name.endsWith("[]") || field.name.includes(".");
const goesByRow = (field) => field.form.dataset.changes === "by-row" && isListed(field);

// In a number that is never negative, `+5` and `-5` are a change to it. A new row has nothing to change.
function isStep(field) {
  if (!("changes" in field.form.dataset) || field.inputMode !== "numeric" || field.dataset.min < 0) return false;
  return SIGNED.test(field.value) && !(goesByRow(field) && !field.dataset.row);
}

// Unless it goes by row, a list (`names[]` or `gear.0.load`) counts as edited as a whole if any part of it was.
function isEdited(field, form) {
  if (goesByRow(field)) return "dirty" in field.dataset;
  if (field.name.endsWith("[]")) {
    return form.querySelector(`[name="${field.name}"][data-dirty]`) !== null;
  }
  if (field.name.split(".").length > 2) {
    const [list] = field.name.split(".");
    return form.querySelector(`[name^="${list}."][data-dirty]`) !== null;
  }
  return "dirty" in field.dataset;
}

// A `data-changes` form sends only what was edited, so that it cannot undo someone else's change. Its audience
// always goes, since what it shows is a promise.
function isSent(field, form, submitter) {
  if (!field.name || field.matches(":disabled")) return false;
  if (field.type === "submit" && field !== submitter) return false;
  const only = submitter?.dataset.fields ?? form.dataset.fields;
  const [argument] = field.name.split(/[.[]/);
  if (only !== undefined && !only.split(" ").includes(argument)) return false;
  if ("changes" in form.dataset && field.type !== "hidden" && field.name !== "audience") return isEdited(field, form);
  return true;
}

// One edited cell, tick or choice of a list, with the name of its row. `place` only keeps one row's pairs together.
function rowChange(field, place) {
  let { row } = field.dataset;
  let value = valueOf(field);
  const [list, slot = place, column = "value"] = field.name.replace("[]", "").split(".");
  if (field.name.endsWith("[]") && field.type === "checkbox") {
    [row, value] = field.checked ? [undefined, field.value] : [field.value, ""];
  }
  const path = `changes.${list}.${slot}`;
  return [[`${path}.${column}`, value], ...(row ? [[`${path}.row`, row]] : [])];
}

// Returns the `values` for the server, and `sent`: what each field held at the time.
export function readForm(form, submitter) {
  const renamed = new Map(submitter?.dataset.rename?.split(" ").map((pair) => pair.split(":")));
  const values = new URLSearchParams();
  const sent = new Map();
  for (const [place, field] of [...form.elements].entries()) {
    if (!isSent(field, form, submitter)) continue;
    sent.set(field, valueOf(field));
    const listed = field.name.endsWith("[]");
    const isPick = field.type === "radio" || (listed && field.type === "checkbox");
    if (goesByRow(field)) {
      markSent(field);
      for (const pair of rowChange(field, place)) values.set(...pair);
    } else if ("counts" in form.dataset && isStep(field)) {
      values.append(`changes.${field.name}`, field.value);
    } else if (!isPick || field.checked) {
      const name = renamed.get(field.name) ?? field.name;
      values.append(name, listed ? field.value : valueOf(field));
    } else if (listed && !values.has(field.name)) {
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
    // A new row is drawn among the others, and its spare one is free again.
    const isSpare = field.form && goesByRow(field) && field.name.includes(".") && !field.dataset.row;
    if (!showsState || isSpare || (field.form && isStep(field))) {
      restore(field);
      restored = true;
    } else if (field.type === "checkbox") {
      field.defaultChecked = field.checked;
    } else if (field.type === "text") {
      field.defaultValue = field.value;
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
    field.value = drawnIn(field);
    markTooLong(field);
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

// As `requestSubmit`, which Safari has only from version 16.
export function submit(form) {
  if (!form.noValidate && !form.reportValidity()) return;
  if (form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }))) form.submit();
}

document.addEventListener("change", ({ target: field }) => {
  if (field.form && "atOnce" in field.form.dataset) {
    submit(field.form);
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

// Only a `data-counts` form takes `+5` as five more. In another it may as well be a bonus of five, so the page asks.
function askAboutSigns(event) {
  const form = event.target;
  const question = form.querySelector("[data-signed]")?.dataset.signed;
  if (!question || "counts" in form.dataset) return;
  const field = [...form.querySelectorAll("input[data-dirty]")].find((one) => isStep(one) && Number(drawnIn(one)));
  if (!field) return;
  event.preventDefault();
  event.stopPropagation();
  notify(question.replace("{typed}", field.value.trim()).replace("{drawn}", drawnIn(field)), { seconds: 10 });
  field.focus();
}
document.addEventListener("submit", askAboutSigns, { capture: true });

// A sheet shows more around the field that is in use. Losing that on a press would move the button from under it.
const fieldOnPaper = () => document.activeElement?.closest(".paper :is(input, textarea)");
const OF_THE_FIELD = ".paper :is([data-step], [data-clear-row], .editor-tools)";
document.addEventListener("mousedown", (event) => {
  const isPress = event.target.closest("button, summary, a, [type=checkbox]");
  if (event.target.closest(OF_THE_FIELD) || (isPress && fieldOnPaper())) event.preventDefault();
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("button, summary") && !target.closest(OF_THE_FIELD)) fieldOnPaper()?.blur();
});

// What is typed takes the place of a number on a sheet, and is not added to its digits.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".paper .stepper > input")) target.select();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const typed = parseInt(field.value.normalize("NFKC").replace(/[−–—]/, "-").replaceAll(" ", ""), 10) || 0;
  const value = typed + Number(button.dataset.step);
  if (field.form && isStep(field)) {
    fill(field, value < 0 ? value : `+${value}`);
  } else {
    fill(field, Math.max(field.dataset.min, Math.min(value, field.dataset.max)));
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

showRealDice();
