// The second click of a double click does nothing, whatever the first one has brought under the pointer.
export const DOUBLE_TAP = 500; // milliseconds, as in most systems
const DRIFT = { mouse: 5, pen: 12, touch: 24 }; // pixels between the two
const LOADING = 10000; // a form may be sent again after this, in case its loading was stopped

let first; // the latest click, if it may have changed the page
let pointer = "mouse";
let leaving; // the plain form that the browser is sending

function changesThePage(button) {
  return button.matches("[data-do], [data-open], [data-close]") || (button.form && button.type === "submit");
}

const countsEveryTap = (button) => Boolean(button?.closest("[data-repeat]"));

function isSecond(click, button) {
  if (!first || (first.repeats && countsEveryTap(button))) return false;
  const isSoon = click.timeStamp - first.click.timeStamp < DOUBLE_TAP;
  // A key or a script has no place on the page.
  if (!click.detail || !first.click.detail) return isSoon && button === first.button;
  const drift = Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY);
  return drift <= DRIFT[pointer] && (isSoon || click.detail === 2);
}

function sift(click) {
  const button = click.target.closest("button");
  if (isSecond(click, button)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else {
    first = button && changesThePage(button) ? { click, button, repeats: countsEveryTap(button) } : null;
  }
}

function sendOnce(event) {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (leaving?.form === event.target && event.timeStamp - leaving.since < LOADING) {
    event.preventDefault();
  } else {
    leaving = { form: event.target, since: event.timeStamp };
  }
}

function startAfresh() {
  first = null;
  leaving = null;
}

addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType || "mouse"), { capture: true });
addEventListener("click", sift, { capture: true });
addEventListener("submit", sendOnce);
addEventListener("input", startAfresh, { capture: true });
addEventListener("keydown", ({ key }) => key === "Escape" && startAfresh(), { capture: true });
addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
