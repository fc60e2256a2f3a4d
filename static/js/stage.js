// Nobody scrolls a TV, so the more there is on its stage, the smaller that is drawn.
const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

function fit() {
  const stage = document.getElementById("stage");
  if (!stage) return;
  for (const size of SIZES) {
    stage.style.zoom = size;
    if ([stage, ...stage.children].every(isWhole)) return;
  }
}

function isWhole({ scrollHeight, clientHeight, scrollWidth, clientWidth }) {
  return scrollHeight <= clientHeight + 2 && scrollWidth <= clientWidth + 2;
}

document.addEventListener("updated", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
