// What holds for every field that takes text.

// Enter that ends an input method's composition is not meant for the form. Safari marks it only by its code.
function keepEnterForComposing(event) {
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || !isComposing) return;
  event.stopImmediatePropagation();
  if (event.target.tagName === "INPUT") event.preventDefault();
}
addEventListener("keydown", keepEnterForComposing, { capture: true });

// A browser cuts text at `maxlength` without a word. Here it stays whole and is marked, and the server names the limit.
function liftLimit({ target: field }) {
  if (!field.hasAttribute?.("maxlength")) return;
  field.dataset.limit = field.maxLength;
  field.removeAttribute("maxlength");
}
for (const type of ["focusin", "paste", "drop", "beforeinput"]) {
  addEventListener(type, liftLimit, { capture: true });
}

export function markTooLong(field) {
  const limit = field.dataset.limit ?? field.getAttribute("maxlength");
  if (!limit) return;
  if ([...field.value].length > Number(limit)) {
    field.setAttribute("aria-invalid", "true");
  } else {
    field.removeAttribute("aria-invalid");
  }
}
addEventListener("input", ({ target }) => markTooLong(target));
