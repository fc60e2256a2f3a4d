// The newest cards, by the roll form. `first_paint.py` picks them in the same way.
import { morph } from "./morph.js";

const IN_FEED = 5;

const hasButtons = (card) => card.querySelector(".controls button") !== null;
const seqOf = (card) => Number(card.dataset.seq);

// Whether it is a roll of the sheet on show.
function isOwn(card) {
  const sheet = document.getElementById("shown")?.dataset.sheet;
  return card.dataset.sheet === sheet && Boolean(card.dataset.roll);
}

// The sheet's own latest roll stays next to the form, so that other people's rolls do not move it. Once it has no
// buttons, it gives way to a newer `offer`, which is someone else's roll that this seat can change.
function heroAmong(played, recent, offer) {
  const own = played.find(isOwn);
  if (!own || hasButtons(own)) return own;
  const isOvertaken = offer && seqOf(offer) > seqOf(own);
  return recent.includes(own) && !isOvertaken ? own : undefined;
}

function leaveOutCutCards() {
  for (const card of document.getElementById("feed-brief").children) {
    card.classList.toggle("left-out", card.offsetTop < 0);
  }
}
const sizes = new ResizeObserver(leaveOutCutCards);

// `current` are the cards that are neither undone nor outdated, newest first.
export function fillFeed(current) {
  const feed = document.getElementById("feed");
  const played = current.filter((card) => !card.matches(".housekeeping"));
  const recent = document.body.matches(".gm") ? [] : played.slice(0, IN_FEED);
  const offer = recent.find((card) => !isOwn(card) && hasButtons(card));
  const hero = heroAmong(played, recent, offer);

  function roleOf(card) {
    if (card === hero) return "hero";
    if (card === offer || (isOwn(card) && hasButtons(card))) return "full";
    return recent.includes(card) ? "compact" : null;
  }

  const first = hero ?? offer;
  const shown = [first, ...played.filter((card) => card !== first && roleOf(card))].filter(Boolean);
  const copies = shown.map((card) => {
    const copy = card.cloneNode(true);
    copy.id = `feed-${card.id}`;
    copy.classList.add(roleOf(card));
    return copy;
  });

  const advice = document.querySelector("#advice > *")?.cloneNode(true);
  if (advice && !played.some(isOwn)) {
    advice.id = "feed-advice";
    copies.unshift(advice);
  }

  const latestBlow = copies.find((copy) => "befalls" in copy.dataset);
  const markup = (isBrief) =>
    copies
      .filter((copy) => (copy.matches(".compact") && copy !== latestBlow) === isBrief)
      .map((copy) => copy.outerHTML)
      .join("");
  morph(feed, `${markup(false)}<div id="feed-brief">${markup(true)}</div>`, "innerHTML");
  leaveOutCutCards();
  sizes.disconnect();
  for (const part of feed.querySelectorAll("#feed-brief, #feed-brief > *")) sizes.observe(part);
}
