// Short messages over the page.
const shelf = document.getElementById("notices");

export const words = shelf.dataset;

// Shows a text for a while or, if it has buttons, until one is pressed. Returns a function that removes it.
export function notify(text, { buttons = [], seconds = 6 } = {}) {
  const notice = document.createElement("div");
  notice.className = seconds < 3 ? "notice brief" : "notice";
  notice.append(text);
  for (const [label, press] of buttons) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = label;
    button.onclick = press;
    notice.append(button);
  }
  if (!buttons.length) {
    notice.onclick = () => notice.remove();
    setTimeout(() => notice.remove(), seconds * 1000);
  }
  shelf.append(notice);
  raise();
  return () => notice.remove();
}

// `html` is the body of a failed answer, if one came. Shirma's own names its cause, and a proxy's does not.
export function tellOfFailure(html = "") {
  const cause = new DOMParser().parseFromString(html, "text/html").querySelector("[data-refused]");
  notify(cause?.textContent ?? words.unreachable);
}

// Only what is inside an open dialog can be seen and pressed.
export function raise() {
  const dialogs = [...document.querySelectorAll("dialog[open]")].sort((a, b) => a.openedAt - b.openedAt);
  const top = dialogs.at(-1) ?? document.body;
  top.append(shelf);
}

export function openDialog(dialog) {
  dialog.returnValue = "";
  dialog.openedAt = performance.now();
  if (!dialog.open) dialog.showModal();
  raise();
}

document.addEventListener("close", raise, true);
