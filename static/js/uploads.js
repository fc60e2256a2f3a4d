// Sends a picture that was chosen, pasted or dropped, with a bar for its progress.
import { csrfToken } from "./sending.js";
import { notify, words } from "./toasts.js";

const LARGEST = 25 * 1024 * 1024;
const chooser = document.getElementById("picture-file");

// On a phone the chooser offers the camera too. `take` is not called if the person thinks better of it.
export function choosePicture(take) {
  chooser.value = "";
  chooser.onchange = () => take(chooser.files[0]);
  chooser.click();
}

// Resolves to the picture's id, or to nothing once the person has been told why not. Only XHR tells of its progress.
export function upload(file, bar) {
  if (file.size > LARGEST) {
    notify(chooser.dataset.tooLarge);
    return Promise.resolve();
  }
  bar.value = 0;
  bar.hidden = false;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", "pictures");
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.upload.onprogress = ({ loaded, total }) => {
      bar.value = loaded / total;
    };
    request.upload.onload = () => bar.removeAttribute("value"); // the server is at work on it
    request.onloadend = () => {
      bar.hidden = true;
      const { picture, error } = request.response ?? {};
      if (!picture) notify(error?.message ?? words.unreachable, { seconds: 8 });
      resolve(picture);
    };
    request.send(file);
  });
}

// Calls `take` with the element of this selector, and each file that is pasted or dropped into it.
export function onPictureBrought(selector, take) {
  function bring(event, { files, types }) {
    const place = event.target.closest?.(selector);
    // Text that is copied from an office program comes with a picture of itself.
    if (!place || !files.length || (event.type === "paste" && types.includes("text/plain"))) return;
    event.preventDefault();
    for (const file of files) take(place, file);
  }
  document.addEventListener("paste", (event) => bring(event, event.clipboardData));
  document.addEventListener("drop", (event) => bring(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => {
    if (event.target.closest?.(selector) && event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

function waitForPictures(event) {
  if (!event.target.querySelector(":is(.editor, .picture-field) progress:not([hidden])")) return;
  event.preventDefault();
  event.stopPropagation();
  notify(chooser.dataset.stillSending);
}
document.addEventListener("submit", waitForPictures, { capture: true });
