// What is typed into a `data-keep` form stays in this browser until it is sent, so a reload loses nothing.
import { markTooLong } from "./typing.js";

const keyOf = (form) => `draft ${location.pathname.split("/", 4).join("/")} ${form.id}`;
const isBox = (field) => field.type === "checkbox" || field.type === "radio";

// What the server last drew in a field. A redraw skips a field that is in use, but not the element around it.
export function drawnIn(field) {
  if (isBox(field)) return field.defaultChecked;
  if (field.tagName !== "SELECT") return field.parentElement.dataset.drawn ?? field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

// A number typed last week must not overwrite today's along with the next save. Prose is too dear to drop.
function basisOf(field) {
  return "changes" in field.form.dataset && field.tagName !== "TEXTAREA" ? drawnIn(field) : undefined;
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-keep]")) {
    if (form.restored) continue;
    form.restored = true;
    const draft = JSON.parse(localStorage.getItem(keyOf(form)) ?? "{}");
    for (const [id, kept] of Object.entries(draft)) {
      const field = id && form.querySelector(`#${CSS.escape(id)}`);
      const [value, basis] = [kept].flat();
      if (!field || (basis !== undefined && basis !== basisOf(field))) continue;
      if (isBox(field)) {
        field.checked = value;
      } else {
        field.value = value;
        markTooLong(field);
      }
      if (field.type !== "hidden") field.dataset.dirty = form.id;
      form.dataset.edited = "";
    }
    for (const preview of "edited" in form.dataset ? form.querySelectorAll("[data-previewed]") : []) {
      htmx.trigger(preview, "stale");
    }
  }
}

function keepDraft(form, fields) {
  const draft = {};
  for (const field of fields) {
    const value = isBox(field) ? field.checked : field.value;
    draft[field.id] = basisOf(field) === undefined ? value : [value, basisOf(field)];
  }
  localStorage.setItem(keyOf(form), JSON.stringify(draft));
}

// A draft of an edit keeps its promise: the digest of the text that it started from.
const editedIn = (form) => [...form.querySelectorAll("[id][data-dirty], [id][name=promise]")];

// After a success. What has been edited since the form was sent is still a draft.
export function dropDraft(form) {
  if ("changes" in form.dataset && editedIn(form).length) {
    keepDraft(form, editedIn(form));
  } else {
    localStorage.removeItem(keyOf(form));
  }
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (form && "keep" in form.dataset) keepDraft(form, [target, ...editedIn(form)]);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-discard]")?.form;
  if (!form) return;
  localStorage.removeItem(keyOf(form));
  form.reset(); // or the browser would fill it in again
  location.reload();
});

document.addEventListener("htmx:afterSettle", restoreDrafts);
document.addEventListener("updated", restoreDrafts);
restoreDrafts();
