// A tap on a picture opens it at full size, to pinch, drag and zoom.
const viewer = document.getElementById("viewer");
const canvas = viewer.querySelector(".canvas");
let zoom;

async function open(link) {
  const image = Object.assign(new Image(), { src: link.href, alt: link.querySelector("img").alt });
  canvas.replaceChildren(image);
  viewer.showModal();
  await import(viewer.dataset.library);
  zoom?.destroy();
  zoom = Panzoom(image, { canvas: true, minScale: 1, maxScale: 12, step: 0.6, pinchAndPan: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.picture");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  open(link);
});

viewer.addEventListener("click", ({ target }) => {
  const way = target.closest("[data-zoom]")?.dataset.zoom;
  if (way === "in") zoom?.zoomIn();
  if (way === "out") zoom?.zoomOut();
});
canvas.addEventListener("wheel", (event) => zoom?.zoomWithWheel(event));
canvas.addEventListener("dblclick", (event) => (zoom?.getScale() > 1 ? zoom.reset() : zoom?.zoomToPoint(3, event)));
