// Narrows the rules to the sections that hold every word typed.
const fold = (text) => text.toLowerCase().replaceAll("ё", "е").replace(/[−–—]/g, "-");
const search = document.getElementById("search");
const sections = [...document.querySelectorAll("article")].map((section) => [section, fold(section.textContent)]);

search.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  for (const [section, text] of sections) section.hidden = !words.every((word) => text.includes(word));
  document.getElementById("nothing").hidden = sections.some(([section]) => !section.hidden);
  document.getElementById("contents").hidden = words.length > 0;
});

for (const heading of document.querySelectorAll("section > h2")) {
  const link = Object.assign(document.createElement("a"), { href: `#${heading.parentElement.id}`, textContent: heading.textContent });
  document.getElementById("contents").append(link);
}
