// Opens the table once the GM has answered. A page that simply reloaded would keep interrupting a screen reader.
const STILL_WAITING = 202;

setInterval(async () => {
  const answer = await fetch(`${location.pathname}?waiting`, { method: "HEAD" }).catch(() => null);
  if (answer && answer.status !== STILL_WAITING && answer.status < 500) location.reload();
}, 1500);
