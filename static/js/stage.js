// Nobody scrolls a TV, so the more there is in a part of it, the smaller that is drawn.
const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const SECONDS_A_PAGE = 20;

function isWhole({ scrollHeight, clientHeight, scrollWidth, clientWidth }) {
  return scrollHeight <= clientHeight + 2 && scrollWidth <= clientWidth + 2;
}

function shrink(parts, frames, sizes) {
  for (const size of sizes) {
    for (const part of parts) part.style.zoom = size;
    if (frames.every(isWhole)) return;
  }
}

// The latest roll is always on show. Another card is there only if all of it fits.
function fitLog() {
  const log = document.getElementById("log");
  for (const card of log.querySelectorAll(".spilt")) card.classList.remove("spilt");
  log.style.zoom = 1;
  const shown = [...log.querySelectorAll(".card")].filter((card) => card.offsetHeight);
  const kept = shown.find((card) => card.matches(".roll")) ?? shown[0];
  for (const card of shown.filter((one) => one !== kept).reverse()) {
    if (log.scrollHeight > log.clientHeight + 2) card.classList.add("spilt");
  }
  for (const size of SIZES) {
    log.style.zoom = size;
    if (log.scrollHeight <= log.clientHeight + 2) return;
  }
}

function fit() {
  const stage = document.getElementById("stage");
  const handout = document.querySelector("#handout > .box");
  if (stage) shrink([stage], [stage, ...stage.querySelectorAll(".road")], SIZES);
  if (handout) shrink(handout.querySelectorAll(".written"), [handout], SIZES.slice(0, -1));
  fitLog();
}

// A handout that is too long even in small type is shown a page at a time.
function turnPage() {
  const handout = document.querySelector("#handout > .box");
  if (!handout || isWhole(handout)) return;
  const isAtTheEnd = handout.scrollTop + handout.clientHeight >= handout.scrollHeight - 2;
  handout.scrollTo({ top: isAtTheEnd ? 0 : handout.scrollTop + handout.clientHeight * 0.8, behavior: "smooth" });
}

document.addEventListener("updated", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
setInterval(turnPage, SECONDS_A_PAGE * 1000);
