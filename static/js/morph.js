// Brings a part of the page in line with new HTML, leaving alone what the person is in the middle of.
import { tellOfRewrite } from "./edit_conflicts.js";

const FIELDS = "input:not([type=hidden]), select, textarea";

function isInUse(field) {
  if (field.matches("[data-real-dice], [data-dirty], select:focus")) return true;
  if (field.type !== "radio") return false;
  return Boolean(field.form?.querySelector(`[name="${field.name}"][data-dirty]`));
}

const isInATouchedForm = (part) => part.closest("form")?.querySelector("[data-dirty]");

export function morph(target, content, morphStyle = "outerHTML") {
  const isFetchedInto = (element) => element === target && morphStyle === "innerHTML";
  const stale = [];
  const noLongerFetching = [];
  Idiomorph.morph(target, content, {
    morphStyle,
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.nodeType !== Node.ELEMENT_NODE) return true;
        // The scripts fill these, so the new HTML has nothing for them.
        if (!isFetchedInto(old) && old.matches("[data-fetched], [data-controls-of]") && old.id === fresh.id)
          return false;
        // Picks made for one outcome must not carry over to another.
        if (old.dataset.version !== fresh.dataset?.version) {
          for (const field of old.querySelectorAll("[data-dirty]")) {
            delete field.dataset.dirty;
          }
        }
        // Nor must what was typed for one sheet carry over to the next one's form.
        if (fresh.form && old.dataset.dirty !== fresh.form.id) {
          delete old.dataset.dirty;
        }
        if (old.matches(FIELDS) && isInUse(old) && old.name === fresh.name) {
          old.disabled = fresh.disabled;
          if (old.tagName === "TEXTAREA" && old.id === fresh.id) tellOfRewrite(old, fresh.defaultValue);
          return false;
        }
        // An element may be reused as another. htmx would go on fetching for it, unless it is told to look again.
        if (old.hasAttribute("hx-get") && !fresh.hasAttribute?.("hx-get")) noLongerFetching.push(old);
        // The new HTML has the odds for an untouched form, so a touched one asks for its own.
        if (!isFetchedInto(old) && old.matches("[data-previewed]") && isInATouchedForm(old)) {
          stale.push(old);
          return false;
        }
        return true;
      },
      beforeAttributeUpdated: (name) => !["open", "data-edited", "aria-busy"].includes(name),
    },
  });
  for (const element of [target, ...noLongerFetching]) {
    htmx.process(element);
  }
  for (const preview of stale) {
    htmx.trigger(preview, "stale", { byOthers: true });
  }
}

// The odds of a touched form may have changed, though those of an untouched one, and so the HTML, have not.
export function refreshTouchedPreviews(panel) {
  for (const preview of panel?.querySelectorAll("[data-previewed]") ?? []) {
    if (isInATouchedForm(preview)) htmx.trigger(preview, "stale", { byOthers: true });
  }
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, [...fragment.childNodes], "innerHTML");
    return [];
  },
});
