// Sends taps to the server. Each tap has one key, kept through every retry, so it counts once however often it is sent.
import { dropDraft } from "./drafts.js";
import { readForm, restore, settle, usesRealDice } from "./forms.js";
import { notify, openDialog, words } from "./notices.js";

const DOUBLE_TAP = 450;
const PATIENCE = 10000;
const taps = new Map(); // request → the tap that is on its way, has failed, or has only just been made
let hideRefusal;

// `crypto.randomUUID` does not exist over plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

function ask(dialog) {
  openDialog(dialog);
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

function confirmed(question, rehearsal) {
  const body = document.getElementById("confirm-body");
  const yes = document.getElementById("confirm-yes");
  document.getElementById("confirm-question").textContent = question;
  body.replaceChildren();
  yes.disabled = !!rehearsal;
  if (rehearsal) {
    htmx.ajax("get", rehearsal, { source: body, target: body }).then(() => (yes.disabled = !!body.querySelector("[data-refused]")), () => {});
  }
  return ask(document.getElementById("confirm"));
}

async function typedFaces(wanted) {
  const field = document.getElementById("faces-typed");
  document.getElementById("faces-wanted").textContent = wanted;
  field.value = "";
  // A phone's number pad has a point or a comma, and no space.
  return (await ask(document.getElementById("faces"))) ? field.value.replaceAll(".", " ").replace(/\b00\b/g, "100") : null;
}

async function act(control, form) {
  const options = { ...form?.dataset, ...control?.dataset };
  const { values, sent } = form ? readForm(form, control) : { values: new URLSearchParams() };
  for (const fixed of [form?.dataset.args, control?.dataset.args]) {
    for (const [name, value] of new URLSearchParams(fixed)) values.set(name, value);
  }

  const request = "repeat" in options ? newKey() : `${options.do}?${values}`;
  const earlier = taps.get(request);
  if (earlier) return earlier.failed && send(earlier);

  if (options.confirm && !(await confirmed(options.confirm, "rehearse" in options && `preview/${options.do}?${values}`))) return;
  if ("rolls" in options && usesRealDice()) {
    const faces = await typedFaces(options.rolls || values.get("formula") || "");
    if (faces === null) return;
    values.set("dice", faces);
  }
  const label = control?.getAttribute("aria-label") ?? control?.firstChild?.textContent ?? "";
  const tap = { request, key: newKey(), options, values, control, form, sent, label: label.trim(), made: Date.now() };
  taps.set(request, tap);
  send(tap);
}

async function send(tap) {
  tap.failed = false;
  tap.hideNotice?.();
  tap.control?.setAttribute("aria-busy", "true");
  const answer = await post(tap);
  tap.control?.removeAttribute("aria-busy");
  if (!answer) return offerRetry(tap);

  setTimeout(() => taps.delete(tap.request), tap.made + DOUBLE_TAP - Date.now());
  hideRefusal?.();
  if (answer.error) {
    if ("atOnce" in tap.options) tap.sent.forEach((_, field) => (delete field.dataset.dirty, restore(field)));
    return void (hideRefusal = notify(answer.error.message, { seconds: 8 }));
  }
  if (tap.form) settle(tap.form, tap.sent);
  if (tap.form && "keep" in tap.options) dropDraft(tap.form);
  if (tap.options.then?.startsWith("#")) htmx.trigger(tap.options.then, "stale");
  if ("changes" in tap.options) notify(words.saved, { seconds: 1.2 });
  if ("closes" in tap.options) (tap.form ?? tap.control).closest("dialog")?.close();
  for (const pop of document.querySelectorAll("details.pop[open]")) {
    if (!tap.form?.contains(pop) && !pop.contains(tap.form ?? tap.control)) continue;
    if (pop.contains(document.activeElement)) pop.querySelector("summary").focus();
    pop.open = false;
  }
  document.dispatchEvent(new CustomEvent("done", { detail: { ...answer, options: tap.options, values: tap.values, form: tap.form } }));
}

// Null when it is not known whether the action happened.
async function post(tap) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(`do/${tap.options.do}`, {
      method: "POST",
      body: tap.values,
      headers: { Accept: "application/json", "Idempotency-Key": tap.key, "X-CSRFToken": csrfToken() },
      signal: giveUp.signal,
    });
    return response.status < 500 ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function offerRetry(tap) {
  tap.failed = true;
  const drop = () => (tap.hideNotice(), taps.delete(tap.request));
  const text = tap.label ? `${tap.label} — ${words.unsent}` : words.unsent;
  tap.hideNotice = notify(text, { buttons: [[words.retry, () => send(tap)], [words.dismiss, drop]] });
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  act(event.submitter, event.target);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-do]");
  if (!button || (button.form && button.type === "submit")) return;
  if (button.getAttribute("aria-disabled")) notify(button.title);
  else act(button);
});
