// What awaits this person comes first, and one who is back after hours or weeks sees what is new.
import { showSheet } from "./live.js";
import { showTab } from "./page.js";

const SEEN = `seen ${location.pathname}`;
const AWAY = 10 * 60000;
const title = document.title;

// A game that lists nothing as awaited may still mark its own parts.
function awaited() {
  const listed = [...document.querySelectorAll("[data-awaited-on]")].map(({ dataset }) => ({
    tab: dataset.awaitedOn,
    sheet: dataset.sheet,
  }));
  if (listed.length) return listed;
  const marked = [...document.querySelectorAll(".tab [data-awaited]")];
  return marked.map((part) => ({ tab: part.closest(".tab").id.replace("tab-", "") }));
}

function showWaiting() {
  const tabs = awaited().map((one) => one.tab);
  for (const button of document.querySelectorAll(".tabs [data-tab]")) {
    button.classList.toggle("waiting", tabs.includes(button.dataset.tab));
  }
  const count = document.getElementById("needs-count");
  if (count) {
    count.textContent = tabs.length;
    count.closest("#awaited").hidden = !tabs.length;
  }
  const wasWaiting = document.title !== title;
  document.title = tabs.length ? `● ${title}` : title;
  if (tabs.length && !wasWaiting) document.dispatchEvent(new Event("awaited"));
}

// A dot leads to the button itself, even if that belongs to another of the player's sheets.
function leadTo(tab) {
  const there = awaited().filter((one) => one.tab === tab);
  if (!there.length) return;
  const shown = document.getElementById("shown")?.dataset.sheet;
  if (there.every((one) => one.sheet && one.sheet !== shown)) showSheet(there[0].sheet);
  const part = document.querySelector(`#tab-${tab} :is([data-awaited], [data-awaited-on], .choosing)`);
  part?.scrollIntoView({ block: "nearest" });
}

function remember() {
  if (document.hidden) return;
  const seen = { seq: Number(document.body.dataset.seq), time: Date.now() };
  localStorage.setItem(SEEN, JSON.stringify(seen));
}

// The Log's button counts them, and opens on the oldest.
function showNewsAfter(seq) {
  const fresh = [...document.querySelectorAll("#log > .card")].filter((card) => Number(card.dataset.seq) > seq);
  if (!fresh.length) return;
  for (const card of fresh) {
    card.classList.add("unread");
  }
  const oldest = fresh.at(-1);
  const more = oldest.nextElementSibling?.tagName === "BUTTON" ? "+" : ""; // the news may go on past this page
  const button = document.querySelector("[data-view-button=log]");
  button.dataset.unread = `${fresh.length}${more}`;
  button.title = `${document.getElementById("log").dataset.news} ${button.dataset.unread}`;
  document.addEventListener("view", ({ detail }) => {
    if (detail !== "log" || !button.dataset.unread) return;
    delete button.dataset.unread;
    button.title = "";
    oldest.scrollIntoView({ block: "end" });
  });
}

const seen = JSON.parse(localStorage.getItem(SEEN));
if (seen && Date.now() - seen.time > AWAY) {
  showNewsAfter(seen.seq);
  const isLinked = location.search.includes("view=");
  if (awaited().length && !isLinked) showTab(awaited()[0].tab);
}
showWaiting();
leadTo(document.querySelector(".tabs [aria-current]").dataset.tab);

remember();
document.addEventListener("updated", () => {
  showWaiting();
  remember();
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".tabs .waiting, .calling");
  if (button) leadTo(button.dataset.tab);
  remember();
});
document.addEventListener("visibilitychange", remember);
