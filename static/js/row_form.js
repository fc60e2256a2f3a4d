// The server draws a row's form from what it holds, so a draft is sent back to it, and Save waits for the last redraw.
import { submit } from "./forms.js";

const form = document.querySelector(".row-form");
const inputs = document.getElementById("row-inputs");
const DRAFT = `row ${location.pathname}${location.search}`;
let redraws = 0;
let isStale = false;
let saves = false;

const keepDraft = () => localStorage.setItem(DRAFT, new URLSearchParams(new FormData(form)));
const dropDraft = () => localStorage.removeItem(DRAFT);

form.addEventListener("input", () => {
  isStale = true;
  keepDraft();
});
form.addEventListener("htmx:beforeRequest", () => {
  isStale = false;
  redraws += 1;
});
// The button that removed a line is gone by now, so only its request can say that it has ended.
form.addEventListener("htmx:beforeSend", ({ detail }) => {
  detail.xhr.addEventListener("loadend", () => {
    redraws -= 1;
    keepDraft();
    if (saves) setTimeout(() => submit(form));
  });
});
form.addEventListener("submit", (event) => {
  saves = isStale || redraws > 0;
  if (!saves) return;
  event.preventDefault();
  event.stopPropagation();
});
document.addEventListener("done", ({ detail }) => {
  if (detail.form === form) dropDraft();
});
document.addEventListener("click", ({ target }) => target.closest("[data-discard]") && dropDraft(), { capture: true });

addEventListener("load", async () => {
  const draft = localStorage.getItem(DRAFT);
  if (!draft) return;
  const headers = JSON.parse(form.getAttribute("hx-headers"));
  const answer = await fetch(inputs.getAttribute("hx-post"), {
    method: "POST",
    headers,
    body: new URLSearchParams(draft),
  });
  if (answer.ok) htmx.swap(inputs, await answer.text(), { swapStyle: "innerHTML" });
});
