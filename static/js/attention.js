// Whether somebody is looking at this page. One who is gets no notices.
const PATIENCE = 10 * 60000; // a page that is left on a desk counts for this long
let touched = Date.now();
let was = !document.hidden;

export const isLooking = () => !document.hidden && Date.now() - touched < PATIENCE;

function check() {
  if (was === isLooking()) return;
  was = !was;
  document.dispatchEvent(new Event("attention"));
}

for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
  document.addEventListener(
    type,
    () => {
      touched = Date.now();
      check();
    },
    { capture: true, passive: true },
  );
}
setInterval(check, 30000);
