// What is typed into a `data-keep` form stays in this browser until it is sent, so a reload loses nothing.
const keyOf = (form) => `draft ${location.pathname.split("/", 4).join("/")} ${form.id}`;
const isBox = (field) => field.type === "checkbox" || field.type === "radio";

export function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-keep]")) {
    if (form.restored) continue;
    form.restored = true;
    const draft = JSON.parse(localStorage.getItem(keyOf(form)) ?? "{}");
    for (const [id, value] of Object.entries(draft)) {
      const field = form.querySelector(`#${CSS.escape(id)}`);
      if (!field) continue;
      if (isBox(field)) {
        field.checked = value;
      } else {
        field.value = value;
      }
      field.dataset.dirty = form.id;
      form.dataset.edited = "";
    }
  }
}

export const dropDraft = (form) => localStorage.removeItem(keyOf(form));

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !("keep" in form.dataset)) return;
  const draft = {};
  for (const field of [target, ...form.querySelectorAll("[id][data-dirty]")]) {
    draft[field.id] = isBox(field) ? field.checked : field.value;
  }
  localStorage.setItem(keyOf(form), JSON.stringify(draft));
});

document.addEventListener("htmx:afterSettle", restoreDrafts);
document.addEventListener("updated", restoreDrafts);
restoreDrafts();
