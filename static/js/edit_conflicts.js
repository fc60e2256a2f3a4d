// Two people in one text: whoever is still typing is shown what the other has saved, before replacing it.
import { notify, words } from "./toasts.js";

const known = new WeakMap(); // a field → the texts that were drawn in it or sent from it
const plain = (text) => text.replaceAll("\r\n", "\n").trim();

function textsOf(field) {
  if (!known.has(field)) known.set(field, new Set([plain(field.defaultValue)]));
  return known.get(field);
}

export function tellOfRewrite(field, drawn) {
  const theirs = plain(drawn);
  if (!theirs || theirs === plain(field.value) || textsOf(field).has(theirs)) return;
  textsOf(field).add(theirs);
  const told = document.createElement("span");
  told.className = "rewrite";
  told.textContent = `${words.rewritten}\n${theirs}`;
  const hide = notify(told, { buttons: [[words.dismiss, () => hide()]] });
}

function noteSent({ target: form }) {
  for (const field of form.querySelectorAll("textarea")) textsOf(field).add(plain(field.value));
}

addEventListener("submit", noteSent, { capture: true });
