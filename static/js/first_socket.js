// A socket takes two round trips to open, so the first one sets out while the other scripts are still on their way.
const page = document.body.dataset;

export function openSocket(seq, focus) {
  const query = new URLSearchParams({
    seat: page.me,
    after: seq,
    bookmark: page.bookmark,
    sheet: focus ?? "",
    language: document.documentElement.lang,
  });
  return new WebSocket(`${location.origin.replace("http", "ws")}/ws/${page.table}/?${query}`);
}

// A GM who looks through a player's eyes has no socket, which would show that player as present.
export const firstSocket = "looking" in page ? null : openSocket(page.seq, page.asked);

// These events came before anybody could act on them.
export const earlyEvents = [];
if (firstSocket) {
  const keep = (event) => earlyEvents.push(event);
  Object.assign(firstSocket, { onopen: keep, onmessage: keep, onclose: keep });
}
