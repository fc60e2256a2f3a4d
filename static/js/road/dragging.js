// The GM drags things along the road, or moves the focused one with the arrow keys.
const STEPS = { ArrowLeft: "back", ArrowDown: "back", ArrowRight: "forward", ArrowUp: "forward" };

let dragged; // the token's dataset

// Where a drop would land: a vehicle takes a person aboard, and a place takes anything.
function landing(target) {
  if (!dragged || !(target instanceof Element)) return null;
  const vehicle = dragged.kind !== "vehicle" && target.closest("[data-kind=vehicle]");
  return vehicle || target.closest("[data-place]");
}

function highlight(spot) {
  document.querySelector(".landing")?.classList.remove("landing");
  spot?.classList.add("landing");
}

function send(action, values) {
  const button = document.getElementById("road-drop");
  button.dataset.do = action;
  button.dataset.args = new URLSearchParams(values);
  button.click();
}

document.addEventListener("dragstart", (event) => {
  const token = event.target.closest?.("[data-token]");
  dragged = token && { ...token.dataset };
  if (token) event.dataTransfer.setData("text/plain", token.textContent.trim());
});

document.addEventListener("dragover", (event) => {
  const spot = landing(event.target);
  highlight(spot);
  if (spot) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  const spot = landing(event.target);
  if (!spot) return;
  event.preventDefault();
  if ("place" in spot.dataset) {
    send("road.place", { sheet: dragged.token, at: spot.dataset.place });
  } else if (!spot.querySelector(`[data-token="${dragged.token}"]`)) {
    const place = spot.matches(".token") && !spot.querySelector(".driver") ? "driver" : "passenger";
    send("road.board", { sheet: dragged.token, vehicle: spot.dataset.token, place });
  }
});

document.addEventListener("dragend", () => {
  dragged = null;
  highlight(null);
});

let steered; // the id of the token that the keys have moved, which keeps the focus in its new place

document.addEventListener("keydown", (event) => {
  const token = event.target.closest(".token[data-token]");
  if (!token || !(event.key in STEPS)) return;
  event.preventDefault();
  steered = token.id;
  token.querySelector(`[data-way=${STEPS[event.key]}]`).click();
});

document.addEventListener("pointerdown", () => (steered = null));

document.addEventListener("updated", () => {
  if (steered && document.activeElement === document.body) document.getElementById(steered)?.focus();
});
