// A field that holds one picture: a portrait, or that of a scene, a turn or a handout.
import { choosePicture, onPictureBrought, upload } from "./uploads.js";

function draw(field) {
  const [input, shown] = field.children;
  if (!shown.hasChildNodes()) {
    shown.append(document.getElementById("picture-field").content.cloneNode(true));
    shown.querySelector("span").textContent = field.dataset.label;
  }
  const image = shown.querySelector("img");
  const address = input.value ? `pictures/${input.value}?small` : null;
  if (address && image.getAttribute("src") !== address) image.src = address;
  image.hidden = !address;
  shown.querySelector("[data-no-picture]").hidden = !address;
}

function put(field, picture) {
  const input = field.querySelector("input");
  input.value = picture;
  draw(field);
  for (const type of ["input", "change"]) {
    input.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

async function take(field, file) {
  const picture = await upload(file, field.querySelector("progress"));
  if (picture) put(field, picture);
}

document.addEventListener("click", ({ target }) => {
  const field = target.closest(".picture-field");
  if (target.closest("[data-choose-picture]")) choosePicture((file) => take(field, file));
  if (target.closest("[data-no-picture]")) put(field, "");
});
onPictureBrought(".picture-field", take);

const drawAll = () => document.querySelectorAll(".picture-field").forEach(draw);
for (const name of ["updated", "done", "htmx:afterSettle"]) {
  document.addEventListener(name, drawAll);
}
drawAll();
