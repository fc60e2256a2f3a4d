// Keeps the page at the table's latest `seq`. The socket is the quick way there; fetching is the sure one.
import { reportMissingTaps, settleTaps } from "./actions.js";
import { isLooking } from "./attention.js";
import { addCards, amendCards, arrangeCards, replaceLog, tellOfCard } from "./cards.js";
import { guardMovedButton } from "./double_clicks.js";
import { earlyEvents, firstSocket, openSocket } from "./first_socket.js";
import { showRealDice } from "./forms.js";
import { morph, refreshTouchedPreviews } from "./morph.js";
import { keepInAddress, showTab } from "./page.js";
import { hearAnswer, useSocket } from "./sending.js";

const SILENCE = 25000; // two heartbeats and a half
const GRACE = 600; // for the socket to bring what is known to exist
const LOOKING = 1500;
const UNSEATED = 4403;

const page = document.body.dataset;
let seq = Number(page.seq);
let focus = page.asked ? Number(page.asked) : null;
let needsRedraw = false;
let online = [];
const prompted = new Set([...document.querySelectorAll("[data-prompt]")].map((button) => button.id));
let socket;
let silence; // the timer that gives up on a quiet socket
let reconnection; // the timer of the next attempt to connect
let hasStarted = false;
let fetching = false;
let fetchAgain = false;
let failures = 0;
let unanswered = null; // when a tap last went without an answer, until the log has been read since

function show(state) {
  document.getElementById("live").dataset.state = state;
}

const seqOf = (card) => Number(card.match(/\sdata-seq="(\d+)"/)[1]);
const isConnected = () => socket?.readyState === WebSocket.OPEN;

// A part of a long list comes by itself. It says whether it has gone, or which list it belongs in and where.
function redraw(id, html) {
  const old = document.getElementById(id);
  if (/^<[^>]* data-gone>/.test(html)) {
    old?.remove();
  } else if (old) {
    morph(old, html);
  } else {
    const fresh = document.createRange().createContextualFragment(html).firstElementChild;
    const list = fresh?.dataset.in && document.getElementById(fresh.dataset.in);
    if (!list) return;
    const next = [...list.children].find((one) => Number(one.dataset.place) > Number(fresh.dataset.place));
    list.insertBefore(fresh, next ?? null);
    htmx.process(fresh);
  }
}

// Returns false if the update does not start from what the page has.
function apply(update) {
  const startsAnew = "log" in update;
  if (update.focus !== focus || (!startsAnew && update.after > seq)) return false;
  if (update.seq < seq && !startsAnew) return !needsRedraw;
  // The socket and a fetch may both bring a card, which is news only once.
  if (update.cards && !startsAnew) update.cards = update.cards.filter((html) => seqOf(html) > seq);
  const checkPointer = guardMovedButton();
  if (startsAnew) replaceLog(update.log, update.kept);
  addCards(update.cards ?? []);
  amendCards(update.amended ?? []);
  for (const [id, html] of Object.entries(update.panels ?? {})) {
    redraw(id, html);
  }
  for (const id of update.redrawn ?? []) {
    refreshTouchedPreviews(document.getElementById(id));
  }
  seq = update.seq;
  page.seq = update.seq;
  if (update.bookmark) page.bookmark = update.bookmark;
  if (update.cards || update.amended || update.panels) {
    showOnline();
    showRealDice();
    arrangeCards();
    checkPointer();
    document.dispatchEvent(new CustomEvent("updated", { detail: update }));
  }
  settleTaps(update.taps ?? {});
  return true;
}

async function catchUp() {
  if (!hasStarted) return;
  if (fetching) {
    fetchAgain = true;
    return;
  }
  fetching = true;
  const redraw = needsRedraw;
  const asked = performance.now();
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 10000);
  try {
    const address = `update?after=${seq}&bookmark=${page.bookmark}&sheet=${focus ?? ""}${redraw ? "&redraw" : ""}`;
    const response = await fetch(address, { headers: { Accept: "application/json" }, signal: giveUp.signal });
    if (response.status === 403) {
      location.reload();
      return;
    }
    if ("looking" in page) show(response.ok ? "live" : "offline");
    if (!response.ok) return;
    if (!apply(await response.json())) {
      fetchAgain = true;
      return;
    }
    if (redraw && !fetchAgain) needsRedraw = false;
    if (asked >= unanswered) unanswered = null;
    reportMissingTaps(asked);
  } catch {
    // Offline. The next heartbeat or attempt to connect tries again.
    if ("looking" in page) show("offline");
  } finally {
    clearTimeout(timer);
    fetching = false;
    if (fetchAgain) {
      fetchAgain = false;
      catchUp();
    }
  }
}

// The table is known to have reached this `seq`. Fetch it, unless the socket brings it first.
function expect(known) {
  const wait = isConnected() ? GRACE : 0;
  setTimeout(() => {
    if (seq < known || needsRedraw || unanswered) catchUp();
  }, wait);
}

function hear({ data }) {
  const message = JSON.parse(data);
  failures = 0;
  show("live");
  waitForSign(SILENCE);
  if ("key" in message) {
    hearAnswer(message);
  } else if ("heartbeat" in message) {
    expect(message.heartbeat);
  } else if ("online" in message) {
    showOnline(message.online);
  } else if (!apply(message) || unanswered) {
    catchUp();
  }
}

function showOnline(seats = online) {
  online = seats;
  for (const dot of document.querySelectorAll(".dot")) {
    dot.classList.toggle("online", online.includes(Number(dot.dataset.seat)));
  }
}

function waitForSign(milliseconds) {
  clearTimeout(silence);
  silence = setTimeout(lost, milliseconds);
}

function hangUp() {
  clearTimeout(silence);
  clearTimeout(reconnection);
  if (!socket) return;
  socket.onopen = null;
  socket.onmessage = null;
  socket.onclose = null;
  socket.close();
  socket = null;
  useSocket(null);
}

function connect() {
  hangUp();
  if ("looking" in page) {
    if (!document.hidden) reconnection = setTimeout(connect, LOOKING);
    catchUp();
  } else {
    listenTo(openSocket(seq, focus));
  }
}

function listenTo(opening) {
  socket = opening;
  socket.onopen = () => {
    useSocket(socket);
    tellFocus();
    if (!isLooking()) tellAttention();
  };
  socket.onmessage = hear;
  socket.onclose = lost;
  waitForSign(8000);
}

function lost(event) {
  hangUp();
  show("offline");
  const unseated = event?.code === UNSEATED;
  let pause = 1000;
  if (!unseated) {
    // Chance spreads out the pages that one restart has dropped together.
    pause = Math.min(5000, 400 * 2 ** failures) * (0.5 + Math.random());
    failures += 1;
  }
  reconnection = setTimeout(() => {
    if (failures > 1 || unseated) catchUp(); // also how a page without sockets gets by
    connect();
  }, pause);
}

function tellFocus() {
  if (isConnected()) socket.send(`sheet ${focus ?? ""}`);
}

function tellAttention() {
  if (isConnected()) socket.send(isLooking() ? "here" : "away");
}
document.addEventListener("attention", tellAttention);

export function showSheet(sheet) {
  focus = sheet ? Number(sheet) : null;
  needsRedraw = true;
  keepInAddress("sheet", focus);
  tellFocus();
  catchUp();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-focus]");
  if (!button) return;
  showSheet(button.dataset.focus);
  if (!("stay" in button.dataset)) showTab("play");
});

document.addEventListener("done", ({ detail }) => {
  if (detail.options.then === "show") {
    showSheet(detail.sheet);
    return;
  }
  expect(detail.seq);
  if (seq >= detail.seq) {
    showOutcome(detail);
  } else {
    document.addEventListener("updated", () => showOutcome(detail), { once: true });
  }
});

// What comes of a tap must not be left out of sight: below the fold, above it, or on another tab.
function showOutcome({ options, form, seq: entry }) {
  if (options.then === "follow") form.scrollIntoView({ block: "nearest" });
  if (options.reveals) document.querySelector(options.reveals)?.scrollIntoView({ block: "start" });
  if ("tells" in options) tellOfCard(entry);
}

// An action may make another one due at once, as a night's sleep does a new day. That one then asks its question.
document.addEventListener("updated", ({ detail: update }) => {
  const isOwnDoing = Object.keys(update.taps ?? {}).length > 0;
  for (const button of document.querySelectorAll("[data-prompt]")) {
    if (isOwnDoing && !prompted.has(button.id)) setTimeout(() => button.click());
    prompted.add(button.id);
  }
});

// A deadline passes without an entry, and the GM must learn of it.
document.addEventListener("deadline", () => {
  needsRedraw = true;
  tellFocus(); // The socket then forgets what it thinks that this page shows.
  setTimeout(catchUp, 2000);
});

// The pause is for a tap that the server is still working on.
document.addEventListener("unanswered", () => {
  unanswered = performance.now();
  setTimeout(catchUp, GRACE);
});

// A phone that has slept may hold a socket that is dead and does not know it.
function wake() {
  if (document.hidden) return;
  show("connecting");
  connect();
}

// The scripts that come after this one must hear of the first update too.
function start() {
  hasStarted = true;
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => {
    if (event.persisted) wake();
  });
  addEventListener("offline", () => lost());
  if (firstSocket) {
    listenTo(firstSocket);
    for (const event of earlyEvents) firstSocket[`on${event.type}`](event);
  } else {
    connect();
  }
  if (needsRedraw || unanswered) catchUp();
}

arrangeCards();
document.addEventListener("DOMContentLoaded", start);
