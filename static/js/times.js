// Times come from the server in UTC, and are shown and typed in the reader's own zone.
const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat(language, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

const relative = new Intl.RelativeTimeFormat(language, { style: "short" });

function roughly(minutes) {
  if (minutes < 90) return [minutes, "minute"];
  if (minutes < 48 * 60) return [minutes / 60, "hour"];
  return [minutes / (24 * 60), "day"];
}

function timeSince(moment) {
  const [count, unit] = roughly(Math.max(0, (Date.now() - moment) / 60000));
  return new Intl.NumberFormat(language, { style: "unit", unit }).format(Math.floor(count));
}

function timeOf(moment) {
  const isToday = moment.toDateString() === new Date().toDateString();
  return isToday ? clock.format(moment) : calendar.format(moment);
}

function countDown(time) {
  const minutes = (new Date(time.dateTime) - Date.now()) / 60000;
  const [count, unit] = roughly(Math.abs(minutes));
  const when = relative.format(Math.sign(minutes) * Math.max(1, Math.floor(count)), unit);
  const isMissed = minutes <= 0;
  if (isMissed && time.wasAhead) document.dispatchEvent(new Event("deadline"));
  time.wasAhead = !isMissed;
  time.textContent = (isMissed ? time.dataset.missed : time.dataset.until).replace("{when}", when);
  time.classList.toggle("warned", isMissed);
}

export function showTimes() {
  document.querySelectorAll("time[data-until]").forEach(countDown);
  for (const time of document.querySelectorAll("time[datetime]:empty, time[data-since]")) {
    const moment = new Date(time.dateTime);
    time.textContent = "since" in time.dataset ? timeSince(moment) : timeOf(moment);
  }
  for (const field of document.querySelectorAll("input[data-utc]:not([data-dirty])")) {
    const moment = new Date(field.dataset.utc);
    field.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
}

export const inUtc = (local) => (local ? new Date(local).toISOString() : "");

showTimes();
setInterval(showTimes, 20000);
