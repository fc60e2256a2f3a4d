// Narrows the rules to the sections that hold every word typed.
function fold(text) {
  const bare = text
    .toLowerCase()
    .replaceAll("й", "\0")
    .normalize("NFD")
    .replace(/\p{Mn}/gu, ""); // й is a letter of its own
  return bare.replace(/[−–—]/g, "-").replace(/[’‘ʼ`]/g, "'");
}

const search = document.getElementById("search");
const sections = [...document.querySelectorAll("article")].map((section) => [section, fold(section.textContent)]);

search.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  for (const [section, text] of sections) {
    section.hidden = !words.every((word) => text.includes(word));
  }
  document.getElementById("nothing").hidden = sections.some(([section]) => !section.hidden);
  document.getElementById("contents").hidden = words.length > 0;
});

for (const heading of document.querySelectorAll("section > h2")) {
  const link = document.createElement("a");
  link.href = `#${heading.parentElement.id}`;
  link.textContent = heading.textContent;
  document.getElementById("contents").append(link);
}
