// The Story tab: its three views, and what a new card means for the chronicle and the discussion.
import { parse } from "./cards.js";
import { openAt, outdate, showChronicle } from "./chronicle.js";
import { notify, words } from "./toasts.js";
import { copyText, keepInAddress, showTab } from "./page.js";
import { showTimes } from "./times.js";
import { countOneMore, markRead } from "./unread.js";

const story = document.getElementById("story");
const talk = document.getElementById("talk");

function showDiscussion() {
  if (document.hidden || talk.offsetParent === null) return;
  if (!("loaded" in talk.dataset)) {
    talk.dataset.loaded = "";
    htmx.ajax("get", "log?view=talk", { source: talk, target: talk }).catch(() => delete talk.dataset.loaded);
  }
  markRead("talk", Number(document.body.dataset.seq));
}

function showWhatIsOpen() {
  showChronicle();
  showDiscussion();
}

function switchTo(view) {
  story.dataset.shown = view;
  for (const button of story.querySelectorAll("[data-view-button]")) {
    button.setAttribute("aria-pressed", button.dataset.viewButton === view);
  }
  keepInAddress("view", view);
  document.dispatchEvent(new CustomEvent("view", { detail: view }));
}

export function showView(view) {
  switchTo(view);
  showWhatIsOpen();
}

function readAt(query) {
  for (const dialog of document.querySelectorAll("#contents[open], #history[open]")) dialog.close();
  document.getElementById("book-search").value = "";
  openAt(query);
  switchTo("story");
  showTab("story");
  keepInAddress("tab", "story");
}

function addToDiscussion(card, isNew) {
  card.id = `talk-${card.id}`;
  const old = document.getElementById(card.id);
  if (old) old.replaceWith(card);
  else if (isNew) talk.prepend(card);
}

const HANDOUT_OFFER = 30000;

function offerHandout(card) {
  function look() {
    hide();
    readAt(`at=${card.dataset.seq}`);
  }
  const hide = notify(story.dataset.newHandout, {
    buttons: [
      [story.dataset.look, look],
      [words.dismiss, () => hide()],
    ],
  });
  setTimeout(hide, HANDOUT_OFFER); // It stands in the place of what waits for this player.
}

document.addEventListener("updated", ({ detail: update }) => {
  const [cards, amended] = [update.cards, update.amended].map((some) => (some ?? []).map(parse));
  for (const card of [...cards, ...amended]) {
    const { view, seat, roll } = card.dataset;
    const isNews = cards.includes(card) && view && seat !== document.body.dataset.me;
    if (isNews) countOneMore(view);
    if (isNews && card.matches(".handout")) offerHandout(card);
    if (view === "talk") addToDiscussion(card, cards.includes(card));
    else if (view || roll || card.matches(".pin") || amended.includes(card))
      outdate({ byARoll: !view && Boolean(roll) });
  }
  if ("log" in update) {
    delete talk.dataset.loaded;
    outdate({ byARoll: false });
  }
  showTimes();
  showDiscussion();
});

document.addEventListener("done", ({ detail }) => {
  if ("posts" in detail.options) readAt(`at=${detail.seq}`);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const view = target.closest("[data-view-button]")?.dataset.viewButton;
  const [passage, link] = [target.closest("[data-read]"), target.closest("[data-copy-link]")];
  if (view) showView(view);
  if (passage || link) event.preventDefault();
  if (passage) readAt(`at=${passage.dataset.read}`);
  if (link) copyText(link.href);
});

// The post is by the sheet on show, and on the dashboard for the group on show.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "write") detail.parameters.sheet = new URLSearchParams(location.search).get("sheet") ?? "";
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "whisper-picker" || !target.value) return;
  const line = document.getElementById("compose-text");
  line.value = target.value + line.value;
  target.value = "";
  line.focus();
  line.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("tab", showWhatIsOpen);
document.addEventListener("visibilitychange", showWhatIsOpen);
if (location.search.includes("at=")) keepInAddress("at", null);
showWhatIsOpen();
