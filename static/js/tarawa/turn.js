// What a turn's forms need beyond the shared attributes.
import { notify } from "../notices.js";

// The list of marines is drawn with the awaited first. A die that is being typed must stay with its own marine.
let pinned = null;

document.addEventListener("input", ({ target }) => {
  const select = target.form?.querySelector("[data-pinned]");
  if (select) pinned = { form: target.form.id, value: select.value };
});

document.addEventListener("updated", () => {
  const select = pinned && document.getElementById(pinned.form)?.querySelector("[data-pinned]");
  if (select) select.value = pinned.value;
});

document.addEventListener("done", ({ detail: { form } }) => {
  if (!pinned || form?.id !== pinned.form || form.querySelector("[data-dirty]")) return;
  pinned = null;
  form.querySelector("[data-pinned]").selectedIndex = 0;
});

// One task too many is never ticked, so the boxes show what the tank commander has really chosen.
document.addEventListener("click", (event) => {
  const tasks = event.target.closest("fieldset[data-most]");
  if (!tasks || !event.target.checked) return;
  if (tasks.querySelectorAll(":checked").length <= Number(tasks.dataset.most)) return;
  event.preventDefault();
  notify(tasks.querySelector("legend").textContent, { seconds: 8 });
});
