// A tap may carry a `promise`: a digest of what the page showed. If the server finds that changed, it is shown again.
import { morph } from "./morph.js";

const catchingUp = new WeakSet(); // previews that have yet to answer what the person has just entered
const addresses = new WeakMap(); // a `data-fetched` part → where its content came from

// Such a preview shows the odds of other fields than those that are sent, so it promises nothing.
export function isAheadOfPreview(control, form) {
  const previews = [...(form?.querySelectorAll("[data-previewed]") ?? [])];
  const hasPromise = (preview) => preview.contains(control) || preview.querySelector("[name=promise]");
  return previews.some((preview) => catchingUp.has(preview) && hasPromise(preview));
}

// What was typed stays. A panel needs nothing, as updates redraw it.
export function showAgain(element) {
  const fetched = element.closest("[data-fetched]");
  if (addresses.has(fetched)) {
    fetchAgain(fetched);
    return;
  }
  for (const preview of element.querySelectorAll("[data-previewed]")) {
    htmx.trigger(preview, "stale", { byOthers: true });
  }
}

async function fetchAgain(part) {
  const address = addresses.get(part);
  const response = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (!response || response.status >= 500) return;
  const html = await response.text();
  const isStillOnShow = addresses.get(part) === address && part.hasChildNodes();
  if (isStillOnShow) morph(part, html, "innerHTML");
}

document.addEventListener("stale", ({ target, detail }) => {
  if (!detail.byOthers) catchingUp.add(target);
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  catchingUp.delete(target);
  if (target.matches("[data-fetched]")) addresses.set(target, detail.xhr.responseURL);
});
