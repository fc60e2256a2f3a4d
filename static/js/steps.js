// A form of several `.step`s shows one at a time.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-turn]");
  if (!button) return;
  const steps = [...button.form.querySelectorAll(".step")];
  const now = steps.findIndex((step) => !step.hidden);
  if ([...steps[now].elements].some((field) => !field.reportValidity())) return;
  const next = now + Number(button.dataset.turn);
  for (const [place, step] of steps.entries()) {
    step.hidden = place !== next;
  }
  const isLast = next === steps.length - 1;
  button.form.querySelector("[data-turn='-1']").disabled = next === 0;
  button.form.querySelector("[data-turn='1']").hidden = isLast;
  button.form.querySelector("[data-finish]").hidden = !isLast;
  button.closest("dialog").scrollTo(0, 0);
});
