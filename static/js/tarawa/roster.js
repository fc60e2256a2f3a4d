// Pasted cells are read by the server, and fill the grid, where the GM looks them over before anyone is seated.
const form = document.getElementById("roster");
const report = document.getElementById("paste-report");
const seating = form.querySelector("button.primary");
const UNREAD = `unread paste ${location.pathname}`; // so that a reload in the meantime loses nothing

const rows = () => [...form.querySelectorAll(".grid-row")];
const fieldsOf = (row) => [...row.querySelectorAll("input:not([type=hidden])")];

function fill(marines, first) {
  for (const [place, marine] of marines.entries()) {
    for (const field of fieldsOf(rows()[first + place])) {
      const value = marine[field.name.split(".").pop()];
      if (value === undefined) continue;
      field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

async function read(paste) {
  sessionStorage.setItem(UNREAD, JSON.stringify(paste));
  seating.disabled = true;
  try {
    const response = await fetch("read/squad-paste", {
      method: "POST",
      body: new URLSearchParams(paste),
      headers: { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "" },
    });
    if (!response.ok) throw new Error(response.statusText);
    report.innerHTML = await response.text();
    fill(JSON.parse(report.querySelector("[data-marines]").dataset.marines), paste.row);
    sessionStorage.removeItem(UNREAD);
  } catch {
    report.textContent = report.dataset.unread;
  }
  seating.disabled = false;
  report.scrollIntoView({ block: "nearest" });
}

form.addEventListener("paste", (event) => {
  const row = event.target.closest(".grid-row");
  const text = event.clipboardData.getData("text");
  // One comma may be part of a name.
  if (!row || !/[\t\n\r]|[,;].*[,;]/.test(text.trim())) return;
  event.preventDefault();
  event.stopPropagation();
  read({ text, row: rows().indexOf(row), column: fieldsOf(row).indexOf(event.target) });
});

if (sessionStorage.getItem(UNREAD)) read(JSON.parse(sessionStorage.getItem(UNREAD)));
