// What a form has been given by hand, and what it sends.
import { inUtc } from "./times.js";

const REAL_DICE = `real-dice ${location.pathname}`;

export const usesRealDice = () => !!document.querySelector("[data-real-dice]") && localStorage.getItem(REAL_DICE) === "on";

export function showRealDice() {
  for (const box of document.querySelectorAll("[data-real-dice]")) box.checked = usesRealDice();
}

const valueOf = (field) => {
  if (field.type === "checkbox") return String(field.checked);
  return field.type === "datetime-local" ? inUtc(field.value) : field.value;
};

// A `data-changes` form sends only what was edited, so that it cannot undo someone else's change.
export function readForm(form, submitter) {
  const only = (submitter?.dataset.fields ?? form.dataset.fields)?.split(" ");
  const [from, to] = submitter?.dataset.rename?.split(":") ?? [];
  const values = new URLSearchParams();
  const sent = new Map();
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || (only && !only.includes(field.name.split(/[.[]/)[0]))) continue;
    if (field.type === "submit" && field !== submitter) continue;
    const listed = field.name.endsWith("[]");
    // A list is sent whole if any part of it was edited.
    const whole = listed ? `[name="${field.name}"]` : field.name.includes(".") && `[name^="${field.name.split(".")[0]}."]`;
    const touched = whole ? form.querySelector(`${whole}[data-dirty]`) : "dirty" in field.dataset;
    if ("changes" in form.dataset && field.type !== "hidden" && !touched) continue;
    sent.set(field, valueOf(field));
    if ((field.type === "radio" || (listed && field.type === "checkbox")) && !field.checked) {
      if (listed) values.append(field.name, "");
    } else {
      values.append(field.name === from ? to : field.name, listed ? field.value : valueOf(field));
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
    if (!showsState) restore(field);
    restored ||= !showsState;
  }
  if (!form.querySelector("[data-dirty]")) delete form.dataset.edited;
  if (restored) refreshPreview(form);
}

export function restore(field) {
  if (field.tagName === "SELECT") field.selectedIndex = Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  else if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
  else field.value = field.defaultValue;
}

function refreshPreview(form) {
  for (const preview of form.querySelectorAll("[data-previewed]")) htmx.trigger(preview, "stale");
}

document.addEventListener("input", ({ target: field }) => {
  if ("realDice" in field.dataset) {
    localStorage.setItem(REAL_DICE, field.checked ? "on" : "off");
    return showRealDice();
  }
  if (!field.form?.dataset.do) return;
  field.dataset.dirty = field.form.id;
  field.form.dataset.edited = "";
  if (!("noPreview" in field.dataset)) refreshPreview(field.form);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.form && "atOnce" in field.form.dataset) field.form.requestSubmit();
  if ("resends" in field.dataset) field.closest("fieldset").querySelector("[aria-pressed=true]")?.click();
});

// Enter would press the form's first button, which in these forms is a choice with a price.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !field.matches("input[data-no-enter], [data-no-enter] input, .roller input")) return;
  event.preventDefault();
  field.closest("details.pop")?.removeAttribute("open");
  field.blur();
});

// Under a player's log, Enter rolls what starts like dice, and says anything else.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !field.matches(".player #compose-text") || /^[\s+−–—-]*(\/|\d*\s*[dдкk][\d%])/i.test(field.value)) return;
  event.preventDefault();
  field.form.querySelector("[data-rename]").click();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const value = (parseInt(field.value.replace(/[−–—]/, "-"), 10) || 0) + Number(button.dataset.step);
  field.value = Math.max(field.dataset.min, Math.min(value, field.dataset.max));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

function fill(field, value) {
  if (field.type === "checkbox") field.checked = !!value;
  else field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-clear-row]")?.closest(".grid-row");
  for (const field of row?.querySelectorAll("input, select, textarea") ?? []) fill(field, "");
  const all = target.closest("[data-check-all]");
  const boxes = [...(all?.closest("form").querySelectorAll(`[name="${all.dataset.checkAll}"]`) ?? [])];
  const check = boxes.some((box) => !box.checked);
  for (const box of boxes) fill(box, check);
});

// Cells copied from a spreadsheet spread over the grid.
document.addEventListener("paste", (event) => {
  let row = event.target.closest?.(".grid-row");
  const text = event.clipboardData.getData("text").trimEnd();
  if (!row || event.target.tagName !== "INPUT" || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const first = [...row.querySelectorAll("input, select")].indexOf(event.target);
  for (const line of text.split(/\r?\n/)) {
    const fields = [...(row?.querySelectorAll("input, select") ?? [])].slice(first);
    line.split("\t").forEach((cell, place) => fields[place] && fill(fields[place], cell.trim()));
    row = row?.nextElementSibling;
  }
});

showRealDice();
