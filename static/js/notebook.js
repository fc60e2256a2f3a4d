// The notebook: a title is completed after `[[`, and what an action has changed is drawn again.
const UNFINISHED = /\[\[([^[\]|\n]{0,120})$/;
const offers = Object.assign(document.createElement("div"), { id: "titles", className: "picks" });
let asked = 0;

const typedIn = (field) => UNFINISHED.exec(field.value.slice(0, field.selectionStart))?.[1];

async function offerTitles(field) {
  const [typed, turn] = [typedIn(field), ++asked];
  const address = `notebook-titles?${new URLSearchParams({ q: typed })}`;
  const response = typed === undefined ? null : await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (turn !== asked) return;
  offers.innerHTML = html;
  offers.field = field;
  (field.closest(".editor")?.querySelector(".editor-foot") ?? field.parentElement).append(offers);
}

function complete(title) {
  const { field } = offers;
  const [typed, end] = [typedIn(field), field.selectionStart];
  if (typed === undefined) return;
  field.setRangeText(`${title}]]`, end - typed.length, end + (field.value.startsWith("]]", end) ? 2 : 0), "end");
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("#page-text, textarea[name=notes]")) offerTitles(target);
});

document.addEventListener("keydown", (event) => {
  const first = offers.firstElementChild;
  if (!first || event.target !== offers.field || !["Enter", "Tab"].includes(event.key)) return;
  event.preventDefault();
  complete(first.dataset.title);
});

// A press must not take the focus, or a phone would put its keyboard away.
offers.addEventListener("mousedown", (event) => event.preventDefault());
offers.addEventListener("click", ({ target }) => target.dataset.title && complete(target.dataset.title));

document.addEventListener("done", ({ detail }) => {
  if (detail.options.opens) location.assign(`${detail.options.opens}${detail.note ?? detail.sheet}`);
  else if (document.getElementById("saved-part")) htmx.trigger("#saved-part", "stale");
});
