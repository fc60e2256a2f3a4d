// Narrows the rules to the sections that hold every word typed.
import { matcher } from "./page_search.js";

const search = document.getElementById("search");
const sections = [...document.querySelectorAll("article")];

search.addEventListener("input", () => {
  const matches = matcher(search.value);
  for (const section of sections) {
    section.hidden = !matches(section.textContent);
  }
  document.getElementById("nothing").hidden = sections.some((section) => !section.hidden);
  document.getElementById("contents").hidden = search.value.trim() !== "";
});

for (const heading of document.querySelectorAll("section > h2")) {
  const link = document.createElement("a");
  link.href = `#${heading.parentElement.id}`;
  link.textContent = heading.textContent;
  document.getElementById("contents").append(link);
}
