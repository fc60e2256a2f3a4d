// What the editor's buttons do to the text.
const AROUND = { bold: "**", italic: "*", spoiler: "||" };
const BEFORE_EACH_LINE = { quote: "> ", list: "* " };

// Unlike setting the value, this keeps the browser's own undo.
function type(field, text) {
  field.focus();
  document.execCommand("insertText", false, text);
}

function surround(field, mark) {
  const { selectionStart: start, selectionEnd: end } = field;
  const chosen = field.value.slice(start, end);
  if (!chosen.trim()) {
    type(field, `${chosen}${mark}${mark}`);
    field.setSelectionRange(end + mark.length, end + mark.length);
  } else if (mark === AROUND.spoiler && chosen.trim().includes("\n")) {
    type(field, `\n::: spoiler\n${chosen.trim()}\n:::\n`);
  } else {
    // A mark must touch its words, and cannot span paragraphs.
    type(
      field,
      chosen.replace(/\S(.*\S)?/g, (words) => `${mark}${words}${mark}`),
    );
  }
}

function startLines(field, mark) {
  const start = field.value.slice(0, field.selectionStart).lastIndexOf("\n") + 1;
  field.setSelectionRange(start, field.selectionEnd);
  type(field, field.value.slice(start, field.selectionEnd).replace(/^/gm, mark));
}

export function applyMark(field, name) {
  if (name in AROUND) surround(field, AROUND[name]);
  if (name in BEFORE_EACH_LINE) startLines(field, BEFORE_EACH_LINE[name]);
}
