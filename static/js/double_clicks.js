// The second click of a double click does nothing, whatever the first one has brought under the pointer.
export const DOUBLE_TAP = 500; // milliseconds, as in most systems
const DRIFT = { mouse: 5, pen: 12, touch: 24 }; // pixels between the two
const MOVED_IN = 900; // a slow double click, whose first half has brought another button
const LOADING = 10000; // a form may be sent again after this, in case its loading was stopped

let first; // the latest click, if it may have changed the page
let pointer = "mouse";
let resting; // where the mouse is
let movedIn; // when an update last brought another button under it
let leaving; // the plain form that the browser is sending

// A stepper's first tap brings up the bar that saves or discards, and that may land under the finger.
const CHANGERS = "[data-do], [data-open], [data-close], [data-turn], [data-step]";
const changesThePage = (button) => button.matches(CHANGERS) || (button.form && button.type === "submit");
const countsEveryTap = (button) => Boolean(button?.closest("[data-repeat], [data-step]"));

function isSecond(click, button) {
  if (!first || (first.repeats && countsEveryTap(button))) return false;
  const isSoon = click.timeStamp - first.click.timeStamp < DOUBLE_TAP;
  // A key or a script has no place on the page.
  if (!click.detail || !first.click.detail) return isSoon && button === first.button;
  const drift = Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY);
  return drift <= DRIFT[pointer] && (isSoon || click.detail === 2);
}

function deedUnderMouse() {
  const button = resting && document.elementFromPoint(resting.x, resting.y)?.closest("button");
  if (!button || !(button.dataset.do || button.form?.dataset.do)) return "";
  const fixed = new URLSearchParams(`${button.form?.dataset.args ?? ""}&${button.dataset.args ?? ""}`);
  fixed.delete("promise");
  return `${button.dataset.do ?? button.form.dataset.do}?${fixed}`;
}

// Call it before an update, and what it returns afterwards. A button that has just moved under the mouse takes no click.
export function guardMovedButton() {
  const before = deedUnderMouse();
  return () => {
    const after = deedUnderMouse();
    if (before && after && after !== before) movedIn = performance.now();
  };
}

function followMouse({ pointerType, clientX: x, clientY: y }) {
  if (pointerType !== "mouse" || (resting && Math.hypot(x - resting.x, y - resting.y) <= DRIFT.mouse)) return;
  resting = { x, y };
  movedIn = undefined;
}

function sift(click) {
  const button = click.target.closest("button");
  const hasJustMovedIn = click.detail && click.timeStamp - movedIn < MOVED_IN;
  if (isSecond(click, button) || hasJustMovedIn) {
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
addEventListener("pointermove", followMouse, { capture: true });
addEventListener("click", sift, { capture: true });
addEventListener("submit", sendOnce);
addEventListener("input", () => first?.repeats || startAfresh(), { capture: true }); // a step is an input too
addEventListener("keydown", ({ key }) => key === "Escape" && startAfresh(), { capture: true });
addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
