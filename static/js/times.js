// Times come from the server in UTC, and are shown and typed in the reader's own zone.
const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat(language, { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

function span(milliseconds) {
  const minutes = Math.max(0, milliseconds / 60000);
  const [unit, count] = minutes < 90 ? ["minute", minutes] : minutes < 2880 ? ["hour", minutes / 60] : ["day", minutes / 1440];
  return new Intl.NumberFormat(language, { style: "unit", unit }).format(Math.floor(count));
}

export function showTimes() {
  for (const time of document.querySelectorAll("time[datetime]:empty, time[data-since]")) {
    const moment = new Date(time.dateTime);
    const today = moment.toDateString() === new Date().toDateString();
    time.textContent = "since" in time.dataset ? span(Date.now() - moment) : (today ? clock : calendar).format(moment);
  }
  for (const field of document.querySelectorAll("input[data-utc]:not([data-dirty])")) {
    const moment = new Date(field.dataset.utc);
    field.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
}

export const inUtc = (local) => (local ? new Date(local).toISOString() : "");

setInterval(showTimes, 60000);
