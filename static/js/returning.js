// For a player who comes back after hours or weeks: what awaits them first, and what is new since they left.
import { notify } from "./notices.js";
import { showTab } from "./page.js";

const SEEN = `seen ${location.pathname}`;
const AWAY = 10 * 60000;
const title = document.title;

function showWaiting() {
  const waiting = document.querySelector("[data-awaited]");
  for (const button of document.querySelectorAll(".tabs [data-tab]")) {
    const isOnThisTab = Boolean(waiting?.closest(`#tab-${button.dataset.tab}`));
    button.classList.toggle("waiting", isOnThisTab);
  }
  const wasWaiting = document.title !== title;
  document.title = waiting ? `● ${title}` : title;
  if (waiting && !wasWaiting) document.dispatchEvent(new Event("awaited"));
  return waiting;
}

function remember() {
  if (document.hidden) return;
  const seen = { seq: Number(document.body.dataset.seq), time: Date.now() };
  localStorage.setItem(SEEN, JSON.stringify(seen));
}

function showNewsAfter(seq) {
  const fresh = [...document.querySelectorAll("#log > .card")].filter((card) => Number(card.dataset.seq) > seq);
  if (!fresh.length) return;
  for (const card of fresh) {
    card.classList.add("unread");
  }
  const { news, read } = document.getElementById("log").dataset;
  const oldest = fresh.at(-1);
  const more = oldest.nextElementSibling?.tagName === "BUTTON" ? "+" : ""; // the news may go on past this page
  const startReading = () => {
    hide();
    showTab("log");
    oldest.scrollIntoView({ block: "end" });
  };
  const hide = notify(`${news} ${fresh.length}${more}`, { buttons: [[read, startReading]] });
  setTimeout(hide, 12000);
}

const seen = JSON.parse(localStorage.getItem(SEEN));
const wasAway = !seen || Date.now() - seen.time > AWAY;
if (seen && wasAway) showNewsAfter(seen.seq);

const waiting = showWaiting();
if (waiting && (wasAway || !location.hash)) {
  showTab(waiting.closest(".tab").id.replace("tab-", ""));
}

remember();
document.addEventListener("updated", () => {
  showWaiting();
  remember();
});
document.addEventListener("visibilitychange", remember);
document.addEventListener("click", remember);
