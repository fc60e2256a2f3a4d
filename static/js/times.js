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

function inUnits(count, unit) {
  return new Intl.NumberFormat(language, { style: "unit", unit }).format(Math.floor(count));
}

function timeSince(moment) {
  const minutes = Math.max(0, (Date.now() - moment) / 60000);
  if (minutes < 90) return inUnits(minutes, "minute");
  if (minutes < 48 * 60) return inUnits(minutes / 60, "hour");
  return inUnits(minutes / (24 * 60), "day");
}

function timeOf(moment) {
  const isToday = moment.toDateString() === new Date().toDateString();
  return isToday ? clock.format(moment) : calendar.format(moment);
}

export function showTimes() {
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

setInterval(showTimes, 60000);
