// Sends taps to the server. Each tap has one key, kept through every retry, so it counts once however often it is sent.
import { DOUBLE_TAP } from "./double_clicks.js";
import { dropDraft } from "./drafts.js";
import { readForm, restore, settle, usesRealDice } from "./forms.js";
import { notify, openDialog, words } from "./toasts.js";
import { isAheadOfPreview, showAgain } from "./stale_previews.js";
import { deliver } from "./sending.js";

const taps = new Map(); // request → the tap that is on its way, has had no answer, or has only just been made
// A tap is "new", "sending", "answered", or one of these: it never left, it may have arrived, it is not in the log.
const UNANSWERED = ["unsent", "unknown", "missing"];
const MAY_HAVE_COUNTED = ["no_database", "server_error"];
const givenUp = new Map(); // key → a tap that may yet arrive, though the person no longer wants it
let hideRefusal;

// `crypto.randomUUID` does not exist over plain HTTP.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Resolves to whether the dialog was closed with a yes.
function ask(dialog) {
  openDialog(dialog);
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

// `rehearsal` is the address of what the action would do. Yes stays disabled until that has come, and is no refusal.
function confirmed(question, rehearsal, whyAgain = "") {
  const body = document.getElementById("confirm-body");
  const yes = document.getElementById("confirm-yes");
  document.getElementById("confirm-question").textContent = question;
  document.getElementById("confirm-again").textContent = whyAgain;
  document.getElementById("confirm-again").hidden = !whyAgain;
  body.replaceChildren();
  yes.disabled = Boolean(rehearsal);
  if (rehearsal) {
    htmx
      .ajax("get", rehearsal, { source: body, target: body })
      .then(() => {
        yes.disabled = !body.hasChildNodes() || body.querySelector("[data-refused]") !== null;
      })
      .catch(() => {
        // `page.js` tells of a request that failed.
      });
  }
  return ask(document.getElementById("confirm"));
}

// Asks the tap's question. A tap with no promise of its own takes that of the rehearsal.
async function agreed(tap, whyAgain) {
  if (!(await confirmed(tap.options.confirm, tap.rehearsal, whyAgain))) return false;
  const promise = document.querySelector("#confirm-body [name=promise]");
  if (promise && tap.promisesRehearsal) tap.values.set("promise", promise.value);
  return true;
}

// Null if the person thinks better of it.
async function typedFaces(wanted) {
  const field = document.getElementById("faces-typed");
  document.getElementById("faces-wanted").textContent = wanted;
  field.value = "";
  const entered = await ask(document.getElementById("faces"));
  if (!entered) return null;
  // A phone's number pad has a point or a comma, and no space.
  return field.value.replaceAll(".", " ").replace(/\b00\b/g, "100");
}

// A button's name, without the small print that follows it.
function labelOf(control) {
  if (!control) return "";
  const firstWords = [...control.childNodes].find((node) => node.textContent.trim());
  const label = control.getAttribute("aria-label") ?? firstWords?.textContent ?? "";
  return label.trim();
}

async function act(control, form) {
  const options = { ...form?.dataset, ...control?.dataset };
  const { values, sent } = form ? readForm(form, control) : { values: new URLSearchParams() };
  for (const fixed of [form?.dataset.args, control?.dataset.args]) {
    for (const [name, value] of new URLSearchParams(fixed)) {
      values.set(name, value);
    }
  }

  if (isAheadOfPreview(control, form)) values.delete("promise");
  values.set("dropping", ""); // The server then refuses to drop anything that waits, until the person has agreed.

  // The first tap of two may change the promise, so that is no part of what makes them the same.
  const intent = new URLSearchParams(values);
  intent.delete("promise");
  const request = "repeat" in options ? newKey() : `${options.do}?${intent}`;
  const earlier = taps.get(request);
  if (earlier && !givesWay(earlier)) {
    if (UNANSWERED.includes(earlier.state)) send(earlier);
    return;
  }

  const rehearsal = "rehearse" in options ? `preview/${options.do}?${values}` : null;
  const promisesRehearsal = Boolean(rehearsal) && !values.get("promise");
  const tap = { request, options, values, control, form, sent, rehearsal, promisesRehearsal, label: labelOf(control) };
  if (options.confirm && !(await agreed(tap))) return;
  if ("rolls" in options && usesRealDice()) {
    const faces = await typedFaces(options.rolls || values.get("formula") || "");
    if (faces === null) return;
    values.set("dice", faces);
  }
  start(tap);
}

// Tapping again is a retry, unless the first tap never left, or the person has done something else since.
function givesWay({ state, isOvertaken }) {
  return state === "unsent" || (isOvertaken && state !== "sending");
}

function start(tap) {
  if (taps.has(tap.request)) forget(taps.get(tap.request));
  const attempt = { ...tap, key: newKey(), made: Date.now(), state: "new" };
  taps.set(attempt.request, attempt);
  send(attempt);
  earlyDialogOf(attempt)?.close();
}

// This dialog closes while its roll is on the way, and opens again if that is refused. A fetched one could not.
const earlyDialogOf = ({ options, form }) => ("closesAtOnce" in options ? form.closest("dialog") : null);

function forget(tap) {
  tap.hideNotice?.();
  if (taps.get(tap.request) === tap) taps.delete(tap.request);
}

async function send(tap) {
  const cannotLeave = !navigator.onLine && ["new", "unsent"].includes(tap.state);
  tap.state = "sending";
  tap.hideNotice?.();
  tap.control?.setAttribute("aria-busy", "true");
  const answer = await deliver(tap);
  if (tap.state === "answered") return; // by the log
  tap.failure = MAY_HAVE_COUNTED.includes(answer?.error?.code) ? answer.error.message : "";
  if (answer && !tap.failure) {
    conclude(tap, answer);
    return;
  }
  tap.control?.removeAttribute("aria-busy");
  tap.lost = performance.now();
  offerRetry(tap, cannotLeave ? "unsent" : "unknown");
  document.dispatchEvent(new Event("unanswered"));
}

async function conclude(tap, answer) {
  tap.state = "answered";
  tap.hideNotice?.();
  tap.control?.removeAttribute("aria-busy");
  setTimeout(() => forget(tap), tap.made + DOUBLE_TAP - Date.now());
  for (const other of taps.values()) {
    if (other.made < tap.made) other.isOvertaken = true;
  }
  hideRefusal?.();
  if (!answer.error) {
    finish(tap, answer);
  } else if (answer.error.code === "changed" && tap.promisesRehearsal) {
    if (await agreed(tap, answer.error.message)) start(tap);
  } else if (answer.error.code === "would_drop") {
    tap.values.set("dropping", answer.error.dropping);
    if (await confirmed(answer.error.question, null, answer.error.message)) start(tap);
    else putBack(tap);
  } else {
    showRefusal(tap, answer.error);
  }
}

// `answers` are those of this seat's taps that an update has found in the log, by their keys.
export function settleTaps(answers) {
  for (const tap of taps.values()) {
    if (tap.state !== "answered" && tap.key in answers) conclude(tap, answers[tap.key]);
  }
  for (const [key, tap] of givenUp) {
    if (!(key in answers && givenUp.delete(key))) continue;
    tap.hideNotice();
    notify(withLabel(tap, words.arrived), { seconds: 8 });
  }
}

// The page has all that the log held at this time, so a tap that was lost before it is not there.
export function reportMissingTaps(time) {
  for (const tap of taps.values()) {
    if (tap.state === "unknown" && tap.lost <= time) offerRetry(tap, "missing");
  }
}

// A form that is sent at once must not go on showing a value that the table does not have.
function putBack({ options, sent }) {
  for (const field of "atOnce" in options ? sent.keys() : []) {
    delete field.dataset.dirty;
    restore(field);
  }
}

function showRefusal(tap, error) {
  if (error.code === "changed") showAgain(tap.form ?? tap.control);
  if (tap.options.onRefusal) htmx.trigger(tap.options.onRefusal, "stale");
  putBack(tap);
  if (earlyDialogOf(tap)) openDialog(earlyDialogOf(tap));
  const signIn = () => location.assign(`${words.signInAt}?next=${encodeURIComponent(location.pathname)}`);
  const buttons = error.code === "signed_out" ? [[words.signIn, signIn]] : [];
  hideRefusal = notify(error.message, { buttons, seconds: 8 });
}

function finish({ options, values, control, form, sent }, answer) {
  if (form) settle(form, sent);
  if (form && "keep" in options) dropDraft(form);
  if (options.then?.startsWith("#")) htmx.trigger(options.then, "stale");
  if (options.goesTo) location.assign(options.goesTo);
  if (options.says) notify(options.says, { seconds: 4 });
  if ("changes" in options) notify(words.saved, { seconds: 1.2 });
  if ("closes" in options) {
    const dialog = (form ?? control).closest("dialog");
    dialog?.close();
  }
  closePopUps(control, form);
  document.dispatchEvent(new CustomEvent("done", { detail: { ...answer, options, values, form } }));
}

// Those inside the form, and those that the tap was made in.
function closePopUps(control, form) {
  for (const pop of document.querySelectorAll("details.pop[open]")) {
    const isInvolved = form?.contains(pop) || pop.contains(form ?? control);
    if (!isInvolved) continue;
    if (pop.contains(document.activeElement)) {
      pop.querySelector("summary").focus();
    }
    pop.open = false;
  }
}

function offerRetry(tap, state) {
  tap.state = state;
  tap.hideNotice?.();
  const news = tap.failure ? `${tap.failure} ${state === "unknown" ? words.unsure : words[state]}` : words[state];
  tap.hideNotice = notify(withLabel(tap, news), {
    buttons: [
      [words.retry, () => send(tap)],
      state === "unsent" ? [words.giveUp, () => forget(tap)] : [words.stopTrying, () => stopTrying(tap)],
    ],
  });
}

// A tap that has left the phone cannot be called back, so the person is told if it arrives after all.
function stopTrying(tap) {
  forget(tap);
  givenUp.set(tap.key, tap);
  tap.hideNotice = notify(withLabel(tap, words.mayStillArrive), { seconds: 8 });
}

const withLabel = (tap, news) => (tap.label ? `${tap.label} — ${news}` : news);

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  act(event.submitter, event.target);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.getAttribute("aria-disabled")) {
    event.preventDefault();
    notify(button.title);
  } else if (button?.dataset.do && !(button.form && button.type === "submit")) {
    act(button);
  }
});
