// For a player who comes back after hours or weeks: what awaits them first, and what is new since they left.
import { notify } from "./notices.js";
import { showTab } from "./page.js";

const SEEN = `seen ${location.pathname}`;
const AWAY = 10 * 60000;
const title = document.title;

function showWaiting() {
  const waiting = document.querySelector("[data-awaited]");
  for (const button of document.querySelectorAll(".tabs [data-tab]")) {
    button.classList.toggle("waiting", !!waiting?.closest(`#tab-${button.dataset.tab}`));
  }
  const wasWaiting = document.title !== title;
  document.title = waiting ? `● ${title}` : title;
  if (waiting && !wasWaiting) document.dispatchEvent(new Event("awaited"));
  return waiting;
}

function remember() {
  if (!document.hidden) localStorage.setItem(SEEN, JSON.stringify({ seq: Number(document.body.dataset.seq), time: Date.now() }));
}

const seen = JSON.parse(localStorage.getItem(SEEN));
const wasAway = !seen || Date.now() - seen.time > AWAY;
const fresh = seen && wasAway ? [...document.querySelectorAll("#log > .card")].filter((card) => Number(card.dataset.seq) > seen.seq) : [];
if (fresh.length) {
  const { news, read } = document.getElementById("log").dataset;
  fresh.forEach((card) => card.classList.add("unread"));
  const more = fresh.at(-1).nextElementSibling?.tagName === "BUTTON" ? "+" : "";
  const hide = notify(`${news} ${fresh.length}${more}`, {
    buttons: [[read, () => (hide(), showTab("log"), fresh.at(-1).scrollIntoView({ block: "end" }))]],
  });
  setTimeout(hide, 12000);
}
const waiting = showWaiting();
if (waiting && (wasAway || !location.hash)) showTab(waiting.closest(".tab").id.replace("tab-", ""));

remember();
document.addEventListener("updated", () => (showWaiting(), remember()));
document.addEventListener("visibilitychange", remember);
document.addEventListener("click", remember);
