// Rows of inputs: clearing one, pasting cells, and a row that goes while it is being typed in.
import { notify } from "./toasts.js";

const UNTICKED = /^(|0|no|false|off|нет|ложь|-)$/i;
const unsent = new Map(); // a field that has been typed in → the grid that it stands in

export function fill(field, value) {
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

// Undefined if there is no such field, or it has no such choice.
function valueFor(field, cell) {
  if (!field) return undefined;
  if (field.type === "checkbox") return !UNTICKED.test(cell);
  if (field.tagName !== "SELECT") return cell;
  return [...field.options].find((option) => option.value === cell || option.text === cell)?.value;
}

// Each cell as [field, value], from `first` on. Null unless every one has a place.
function places(first, text) {
  const fieldsOf = (row) => [...(row?.querySelectorAll("input, select") ?? [])];
  let row = first.closest(".grid-row");
  const column = fieldsOf(row).indexOf(first);
  const found = [];
  for (const line of text.split(/\r?\n/).filter((one) => one.trim())) {
    const fields = fieldsOf(row).slice(column);
    for (const [place, cell] of line.trimEnd().split("\t").entries()) {
      const value = valueFor(fields[place], cell.trim());
      if (value === undefined) return null;
      found.push([fields[place], value]);
    }
    row = row.nextElementSibling;
  }
  return found;
}

// Cells copied from a spreadsheet spread over the grid, all of them or none.
document.addEventListener("paste", (event) => {
  const field = event.target;
  const text = event.clipboardData.getData("text").trimEnd();
  if (event.defaultPrevented || !field.matches?.(".grid .grid-row input") || !/[\t\n]/.test(text)) return;
  const cells = places(field, text);
  const { noRoom } = field.closest(".grid").dataset;
  if (!cells && !noRoom) return; // the browser puts all of it into the one field
  event.preventDefault();
  if (!cells) notify(noRoom, { seconds: 12 });
  for (const [place, value] of cells ?? []) {
    fill(place, value);
  }
});

document.addEventListener("input", ({ target: field }) => {
  if (field.dataset.row) unsent.set(field, field.closest(".grid"));
});

export const markSent = (field) => unsent.delete(field);

document.addEventListener("updated", () => {
  for (const [field, grid] of unsent) {
    if (field.isConnected) continue;
    unsent.delete(field);
    if (!grid?.isConnected || !field.value) continue;
    const [name] = field.dataset.row.split("\t");
    const told = grid.dataset.rowGone.replace(/\{(row|typed)\}/g, (_, part) => (part === "row" ? name : field.value));
    notify(told, { seconds: 30 });
  }
});
