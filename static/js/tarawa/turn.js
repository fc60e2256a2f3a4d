// What a turn's forms need beyond the shared attributes.
import { notify } from "../toasts.js";

// "Type in an answer" offers the first marine who is awaited. A die that is being typed stays with its own marine.
let pinned = null;

function offerMarine() {
  const select = document.getElementById("enter-sheet");
  if (!select) return;
  const answerOf = (option) => document.getElementById(`thrown-${option.value}`).dataset.answer;
  for (const option of select.options) {
    option.label = answerOf(option) === "in" ? `${option.text} ✓` : option.text;
  }
  const next = [...select.options].find((option) => answerOf(option) === "awaited") ?? select.options[0];
  select.value = pinned?.form === select.form.id ? pinned.value : next?.value;
}

document.addEventListener("input", ({ target }) => {
  const select = target.form?.querySelector("#enter-sheet");
  if (select) pinned = { form: target.form.id, value: select.value };
});

document.addEventListener("done", ({ detail: { form } }) => {
  if (!pinned || form?.id !== pinned.form || form.querySelector("[data-dirty]")) return;
  pinned = null;
  offerMarine();
});
document.addEventListener("updated", offerMarine);
offerMarine();

// One task too many is never ticked, so the boxes show what the tank commander has really chosen.
document.addEventListener("click", (event) => {
  const tasks = event.target.closest("fieldset[data-most]");
  if (!tasks || !event.target.checked) return;
  if (tasks.querySelectorAll(":checked").length <= Number(tasks.dataset.most)) return;
  event.preventDefault();
  notify(tasks.querySelector("legend").textContent, { seconds: 8 });
});

// The options stay above the posts until the tab is next opened, so that nothing moves between one die and the next.
function keepOrder({ type }) {
  const tab = document.getElementById("tab-game");
  const isUnanswered = Boolean(tab?.querySelector(".unanswered"));
  if (isUnanswered || type === "tab") tab?.classList.toggle("answering", isUnanswered);
}
for (const type of ["updated", "tab"]) {
  document.addEventListener(type, keepOrder);
}
keepOrder({});
