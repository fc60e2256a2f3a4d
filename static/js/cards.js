// The log, the newest cards on the Play tab, and this seat's buttons on both.
import { morph } from "./morph.js";
import { showTimes } from "./times.js";

const log = document.getElementById("log");
const feed = document.getElementById("feed");
const IN_FEED = 6;
const IN_LOG = 600;
const ANNOUNCED = 5;
const TUMBLE = 600; // a little longer than the dice move

function parse(html) {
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
  for (const copy of document.querySelectorAll(`#${card.id}, #feed-${card.id}`)) {
    copy.classList.remove("fresh");
  }
}

function announce(card) {
  const announcer = document.getElementById("announcer");
  const line = document.createElement("p");
  const parts = card.querySelectorAll(".who, .title, .badge, .result, .lines, .comment");
  line.textContent = [...parts].map((part) => part.textContent).join(" ");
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
  if ((slot.shown ?? "") === html) return;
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

function hasButtons(card) {
  return card.querySelector(".controls button:not(:disabled)") !== null;
}

// Whether it is a roll of the sheet on show.
function isOwn(card) {
  const sheet = document.getElementById("shown")?.dataset.sheet;
  return card.dataset.sheet === sheet && Boolean(card.dataset.roll);
}

// The card that stays next to the form, so that other people's rolls do not move it: the sheet's own latest roll.
// Once that has no buttons, it gives way to a newer `offer`, or is let go after a banner such as a new scene.
function cardToPin(current, own, offer) {
  if (!own || hasButtons(own)) return own;
  const newer = current.slice(0, current.indexOf(own));
  if (newer.includes(offer)) return offer;
  if (newer.some((card) => card.matches(".banner"))) return null;
  return own;
}

function fillFeed(current) {
  const gm = document.body.classList.contains("gm");
  const recent = gm ? [] : current.slice(0, IN_FEED);
  const own = current.find(isOwn);
  // Someone else's roll that this seat can change.
  const offer = recent.find((card) => !isOwn(card) && hasButtons(card));
  const pinned = cardToPin(current, own, offer);

  const inFull = (card) => card === pinned || card === offer || (isOwn(card) && hasButtons(card));
  const others = current.filter((card) => card !== pinned && (inFull(card) || recent.includes(card)));
  const shown = gm ? [pinned, ...others] : [...others.reverse(), pinned];
  const copies = shown.filter(Boolean).map((card) => {
    const copy = card.cloneNode(true);
    copy.id = `feed-${card.id}`;
    copy.classList.toggle("compact", !inFull(card));
    copy.classList.toggle("own", isOwn(card));
    return copy;
  });

  const advice = document.querySelector("#advice > *");
  if (advice && !own) {
    const copy = advice.cloneNode(true);
    copy.id = "feed-advice";
    copies.push(copy);
  }

  const before = [...feed.children].map((card) => card.id).join();
  const after = copies.map((copy) => copy.id).join();
  morph(feed, copies.map((copy) => copy.outerHTML).join(""), "innerHTML");
  if (before !== after) scrollFeed();
}

function scrollFeed() {
  feed?.scrollTo(0, feed.scrollHeight);
}

export function arrangeCards() {
  trimLog();
  showTimes();
  if (feed) fillFeed(placeControls());
}

document.addEventListener("htmx:afterSettle", arrangeCards);
document.addEventListener("tab", scrollFeed);
