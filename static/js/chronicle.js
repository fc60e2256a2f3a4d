// The page of the chronicle that is open. It is fetched while it is on show, and only then.
import { morph } from "./morph.js";
import { showTimes } from "./times.js";
import { markRead } from "./unread.js";

const AFTER_A_ROLL = 1500;
const AFTER_A_SCROLL = 300;
const NEAR_THE_END = 80;
const book = document.getElementById("book");
let isStale = false;
let isOpening = false;
let timer;
let scrolling;
let asked = 0; // how many pages have been asked for, so that a late answer does not replace a newer one

const leaf = () => book.querySelector(".leaf");
const isOnShow = () => !document.hidden && book.offsetParent !== null;

function noteAsRead() {
  const { dataset } = leaf() ?? {};
  if (!dataset || "found" in dataset || !isOnShow()) return;
  // Only what has been scrolled into view counts as read.
  const edge = Math.min(book.getBoundingClientRect().bottom, innerHeight) + NEAR_THE_END;
  const passages = [...leaf().querySelectorAll(":scope > .passage")];
  const unseen = passages.find((one) => one.getBoundingClientRect().bottom > edge);
  const readTo = unseen ? Number(unseen.id.slice(1)) - 1 : Number(dataset.readTo);
  markRead("story", readTo, { toTheEnd: !unseen && !("hasLater" in dataset) });
}

function scrollToItsPlace() {
  const { dataset } = leaf();
  const wanted = dataset.at ? document.getElementById(`p${dataset.at}`) : document.getElementById("new-mark");
  if (dataset.at) wanted?.classList.add("wanted");
  const usual = "atTheEnd" in dataset ? book.scrollHeight : 0;
  book.scrollTop = wanted ? wanted.offsetTop - 8 : usual;
  noteAsRead();
}

export async function openAt(query) {
  isStale = false;
  isOpening = true;
  await htmx.ajax("get", `chronicle?${query}`, { source: book, target: book }).catch(() => {
    // `page.js` tells of a request that failed.
  });
  isOpening = false;
  if (isStale && leaf()) showChronicle();
}

// In place, so that the reader keeps their line, their unfolded rolls and the mark of what is new.
async function refresh() {
  const { start, new: firstNew } = leaf().dataset;
  const [page, seq] = [asked, document.body.dataset.seq];
  isStale = false;
  const read = firstNew ? firstNew - 1 : seq;
  const response = await fetch(`chronicle?from=${start}&read=${read}`).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (html === null) isStale = true;
  if (html === null || page !== asked) return;
  const wasAtTheEnd = book.scrollHeight - book.scrollTop - book.clientHeight < NEAR_THE_END;
  morph(book, html, "innerHTML");
  showTimes();
  if (wasAtTheEnd) book.scrollTop = book.scrollHeight;
  noteAsRead();
}

export function showChronicle() {
  if (!isOnShow() || isOpening) return;
  if (!leaf()) openAt("");
  else if (isStale && !("found" in leaf().dataset)) refresh();
  else noteAsRead();
}

export function outdate({ byARoll }) {
  isStale = true;
  clearTimeout(timer);
  timer = setTimeout(showChronicle, byARoll ? AFTER_A_ROLL : 0);
}

book.addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(noteAsRead, AFTER_A_SCROLL);
});
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target === book) asked += 1;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === book && leaf()) scrollToItsPlace();
});
if (leaf()) scrollToItsPlace();
