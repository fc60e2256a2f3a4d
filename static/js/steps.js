// A form of several `.step`s shows one at a time, with that step's `.tally`.
function showTally(form) {
  const steps = [...form.querySelectorAll(".step")];
  for (const [place, tally] of [...form.querySelectorAll(".tally")].entries()) {
    tally.hidden = steps[place].hidden;
  }
}
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const form = target.closest("form.builder");
  if (form) showTally(form);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-turn]");
  if (!button) return;
  const steps = [...button.form.querySelectorAll(".step")];
  const now = steps.findIndex((step) => !step.hidden);
  if ([...steps[now].elements].some((field) => !field.reportValidity())) return;
  const next = now + Number(button.dataset.turn);
  const refusal = button.form.querySelector("[data-refused]");
  if (refusal && next > now) return; // It is mended at the step that caused it.
  for (const [place, step] of steps.entries()) {
    step.hidden = place !== next;
  }
  showTally(button.form);
  const isLast = next === steps.length - 1;
  button.form.querySelector("[data-turn='-1']").disabled = next === 0;
  button.form.querySelector("[data-turn='1']").hidden = isLast;
  button.form.querySelector("[data-finish]").hidden = !isLast;
  button.closest("dialog").scrollTo(0, 0);
});
