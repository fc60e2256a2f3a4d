// The counts of what is unread in the chronicle and the discussion. The server remembers how far each was read.
import { csrfToken } from "./sending.js";

const { dataset } = document.getElementById("story");
const told = { story: Number(dataset.readStory || -1), talk: Number(dataset.readTalk) };
const buttonOf = (view) => document.querySelector(`[data-view-button="${view}"]`);
const countOf = (view) => Number(buttonOf(view).dataset.unread ?? 0);

function show(button, count) {
  if (count) {
    button.dataset.unread = count;
  } else {
    delete button.dataset.unread;
  }
}

function setCount(view, count) {
  show(buttonOf(view), count);
  show(document.querySelector(".tabs [data-tab=story]"), countOf("story") + countOf("talk"));
}

export const countOneMore = (view) => setCount(view, countOf(view) + 1);

export function markRead(view, seq, { toTheEnd = true } = {}) {
  const hadNews = countOf(view) > 0 || told[view] < 0;
  if (toTheEnd) setCount(view, 0);
  if (!hadNews || seq <= told[view] || "looking" in document.body.dataset) return;
  told[view] = seq;
  const body = new URLSearchParams({ view, seq });
  fetch("chronicle/read", { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } })
    .then(async (response) => {
      const left = Number(await response.text());
      if (response.ok && !toTheEnd && told[view] === seq && countOf(view)) setCount(view, left);
    })
    .catch(() => {
      // It will be shown as new once more, and that is all.
    });
}
