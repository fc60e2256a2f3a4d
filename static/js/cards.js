// The log, and this seat's buttons on its cards.
import { fillFeed } from "./feed.js";
import { morph } from "./morph.js";
import { showTimes } from "./times.js";
import { notify } from "./toasts.js";

const log = document.getElementById("log");
const IN_LOG = 600;
const ANNOUNCED = 5;
const TUMBLE = 600; // a little longer than the dice move

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function addCards(cards) {
  for (const card of cards.map(parse)) {
    if (log.querySelector(`#${card.id}`)) continue;
    log.prepend(card);
    announce(card);
    card.classList.add("fresh");
    setTimeout(() => stopTumbling(card), TUMBLE);
  }
}

function stopTumbling(card) {
  for (const copy of document.querySelectorAll(
    `#${card.id}, #feed-${card.id}, [data-result-of="${card.dataset.roll}"]`,
  )) {
    copy.classList.remove("fresh");
  }
}

// A panel may show a roll's result too, as a turn does. Its dice land along with the card's.
function tumbleResults() {
  for (const card of log.querySelectorAll(".fresh.roll")) {
    document.querySelector(`[data-result-of="${card.dataset.roll}"]`)?.classList.add("fresh");
  }
}

function textOf(card) {
  const parts = card.querySelectorAll(".who, .title, .badge, .result, .lines, .comment");
  return [...parts].map((part) => part.textContent).join(" ");
}

// On a phone the log is on another tab.
export function tellOfCard(seq) {
  const card = log.querySelector(`[data-seq="${seq}"]`);
  if (card && !log.offsetParent) notify(textOf(card), { seconds: 4 });
}

function announce(card) {
  const announcer = document.getElementById("announcer");
  const line = document.createElement("p");
  line.textContent = textOf(card);
  announcer.append(line);
  while (announcer.children.length > ANNOUNCED) {
    announcer.firstChild.remove();
  }
}

export function amendCards(cards) {
  for (const card of cards.map(parse)) {
    for (const old of document.querySelectorAll(`:is(#log, #found, #kept, #history-body) > #${card.id}`)) {
      old.replaceWith(card.cloneNode(true));
    }
  }
}

// `kept` are the cards of open rolls that are older than the new log's first page.
export function replaceLog(html, kept) {
  log.innerHTML = html;
  document.getElementById("kept")?.replaceChildren(...kept.map(parse));
  document.getElementById("found")?.replaceChildren();
  htmx.process(log);
}

// A page left open for days would grow without end. What is cut can be paged in again.
function trimLog() {
  if (log.children.length < IN_LOG || log.parentElement.scrollTop > 0) return;
  while (log.children.length > IN_LOG / 2) {
    log.lastElementChild.remove();
  }
  const older = document.createElement("button");
  older.textContent = log.dataset.older;
  older.setAttribute("hx-get", `log?before=${log.lastElementChild.dataset.seq}`);
  older.setAttribute("hx-swap", "outerHTML");
  log.append(older);
  htmx.process(older);
}

// Copies the buttons that this seat has for a roll. A slot without any must stay `:empty`.
function fillSlot(slot, roll) {
  const offered = roll ? document.querySelectorAll(`#offered [data-for-roll="${roll}"]`) : [];
  const html = [...offered].map((one) => one.innerHTML.trim()).join("");
  if ((slot.shown ?? slot.innerHTML) === html) return;
  slot.shown = html;
  morph(slot, html, "innerHTML");
}

// Returns the cards that no later card of the same roll has outdated, newest first.
function placeControls() {
  const seen = new Set();
  const current = [];
  for (const card of document.querySelectorAll("#log > .card, #kept > .card")) {
    const { roll } = card.dataset;
    if (card.classList.contains("undone")) continue;
    if (!seen.has(roll)) current.push(card);
    if (!roll) continue;
    fillSlot(card.querySelector(".controls"), seen.has(roll) ? null : roll);
    seen.add(roll);
  }
  for (const slot of document.querySelectorAll("[data-controls-of]")) {
    fillSlot(slot, slot.dataset.controlsOf);
  }
  return current;
}

export function arrangeCards() {
  trimLog();
  showTimes();
  tumbleResults();
  if (document.getElementById("feed")) fillFeed(placeControls());
}

document.addEventListener("htmx:afterSettle", arrangeCards);
