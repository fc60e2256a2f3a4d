// Searching on the page itself. A field with `data-narrows` hides the children of that element which do not match.
function fold(text) {
  const bare = text
    .toLowerCase()
    .replaceAll("й", "\0")
    .normalize("NFD")
    .replace(/\p{Mn}/gu, ""); // й is a letter of its own
  return bare.replace(/[−–—]/g, "-").replace(/[’‘ʼ`]/g, "'");
}

// Whether a text holds every word that was typed.
export function matcher(typed) {
  const words = fold(typed).split(/\s+/).filter(Boolean);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}

document.addEventListener("input", ({ target: field }) => {
  if (!field.dataset.narrows) return;
  const matches = matcher(field.value);
  for (const child of document.getElementById(field.dataset.narrows).children) {
    child.hidden = !matches(child.textContent);
  }
});
