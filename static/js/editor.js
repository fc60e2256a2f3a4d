// The one editor of prose: a text area with a toolbar, a preview and a count. On a phone it fills the screen.
import { csrfToken } from "./sending.js";
import { applyMark } from "./editor_buttons.js";
import { tellOfFailure } from "./toasts.js";
import { choosePicture, onPictureBrought, upload } from "./uploads.js";

const NEAR_THE_LIMIT = 0.9;
const HIDING = "(?:private|note|whisper|secret|hide|hidden|pm)";
const PRIVATE_TAG = new RegExp(String.raw`\[\s*(?:private\s*|${HIDING}\s*=[^[\]]*|/\s*${HIDING}\s*)\]`, "i");
const PRIVATE_PART = new RegExp(String.raw`\[\s*${HIDING}\s*(=[^[\]]*|)\](.*?)(?:\[\s*/\s*${HIDING}\s*\]|$)`, "is");
const KEYS = { KeyB: "bold", KeyI: "italic" };
const isPhone = matchMedia("(max-width: 999px)");
let whispered; // the editor and the part of its text that is being sent as a whisper

const textOf = (editor) => editor.querySelector("textarea");
const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

function equip(editor) {
  const [tools, , foot] = editor.children;
  if (!tools.hasChildNodes()) {
    tools.append(document.getElementById("editor-tools").content.cloneNode(true));
    foot.append(document.getElementById("editor-foot").content.cloneNode(true));
    htmx.process(foot);
    tools.querySelector(".editor-name").textContent = editor.dataset.label;
  }
  warn(editor);
}

function warn(editor) {
  const field = textOf(editor);
  const limit = Number(field.dataset.limit ?? field.maxLength);
  const used = [...field.value].length;
  const length = editor.querySelector(".length");
  length.hidden = used < limit * NEAR_THE_LIMIT;
  length.classList.toggle("bad", used > limit);
  if (!length.hidden) {
    length.textContent = length.dataset.text
      .replace("{used}", used.toLocaleString(document.documentElement.lang))
      .replace("{limit}", limit.toLocaleString(document.documentElement.lang));
  }
  editor.querySelector(".private-tag").hidden = !PRIVATE_TAG.test(field.value);
}

// A redraw leaves the toolbar alone, so the editor's state is kept there.
function fillTheScreen(editor, fills) {
  editor.querySelector(".editor-tools").toggleAttribute("data-full", fills);
  if (!fills) showPreview(editor, null);
}

function showPreview(editor, html) {
  const preview = editor.querySelector(".preview");
  preview.innerHTML = html ?? "";
  preview.hidden = html === null;
  editor.querySelector("[data-preview]").setAttribute("aria-pressed", html !== null);
}

async function togglePreview(editor) {
  if (!editor.querySelector(".preview").hidden) {
    showPreview(editor, null);
    textOf(editor).focus();
    return;
  }
  const body = new URLSearchParams({ text: textOf(editor).value });
  const address = editor.closest("[data-previews]")?.dataset.previews ?? "chronicle/preview";
  const asked = fetch(address, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } });
  const response = await asked.catch(() => null);
  if (response?.ok) {
    showPreview(editor, await response.text());
  } else {
    tellOfFailure(await response?.text());
  }
}

async function addPicture(editor, file) {
  const picture = await upload(file, editor.querySelector("progress"));
  if (!picture) return;
  const field = textOf(editor);
  field.setRangeText(`\n![](picture:${picture})\n`, field.selectionEnd, field.selectionEnd, "end");
  changed(field);
}

function press(editor, { dataset }) {
  const field = textOf(editor);
  if (dataset.mark) showPreview(editor, null);
  if (dataset.mark === "picture") choosePicture((file) => addPicture(editor, file));
  else if (dataset.mark) applyMark(field, dataset.mark);
  if ("preview" in dataset) togglePreview(editor);
  if ("shrink" in dataset) fillTheScreen(editor, false);
  if ("whisperPart" in dataset) whispered = { editor, part: PRIVATE_PART.exec(field.value) };
}

document.addEventListener("click", ({ target }) => {
  const editor = target.closest(".editor");
  const button = target.closest("button");
  if (editor && button) press(editor, button);
  if (editor && target.matches("textarea") && isPhone.matches && !editor.closest("#writing")) {
    fillTheScreen(editor, true);
  }
});

// A press on the toolbar must not take the focus, or a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-mark]")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
  if (!isShortcut || !(event.code in KEYS) || !event.target.matches(".editor textarea")) return;
  event.preventDefault();
  applyMark(event.target, KEYS[event.code]);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(".editor textarea")) equip(target.closest(".editor"));
});

// The whisper's form starts with the tag's text, and with those ticked whom the tag names.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "whispering-body" || !whispered?.part) return;
  const [, names, text] = whispered.part;
  const named = names.toLowerCase().split(/\s*[="',;]\s*/);
  target.querySelector("textarea").value = text.trim();
  for (const chip of target.querySelectorAll(".chip")) {
    chip.querySelector("input").checked = named.includes(chip.textContent.trim().toLowerCase());
  }
});

document.addEventListener("done", ({ detail: { form } }) => {
  if (form?.id === "whisper-part" && whispered.part) {
    const field = textOf(whispered.editor);
    field.value = field.value.replace(whispered.part[0], "").trim();
    changed(field);
  }
  for (const editor of form?.querySelectorAll(".editor") ?? []) {
    fillTheScreen(editor, false);
    warn(editor);
  }
});

// The keyboard covers the foot of the page, and only the visual viewport knows by how much.
function fitTheKeyboard() {
  const { style } = document.documentElement;
  style.setProperty("--visible-height", `${visualViewport.height}px`);
  style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
}
visualViewport.addEventListener("resize", fitTheKeyboard);
visualViewport.addEventListener("scroll", fitTheKeyboard);

onPictureBrought(".editor", addPicture);
const equipAll = () => document.querySelectorAll(".editor").forEach(equip);
document.addEventListener("updated", equipAll);
document.addEventListener("htmx:afterSettle", equipAll);
equipAll();
