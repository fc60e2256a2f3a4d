// Shrinks the type of a crowded sheet until it fits its page, and the page until it fits a phone.
const paper = document.getElementById("paper");
const SMALLEST = 4;

function overflows() {
  const { height, minHeight } = getComputedStyle(paper);
  return parseFloat(height) > parseFloat(minHeight) + 1;
}

for (let size = 11; overflows() && size >= SMALLEST; size -= 0.5) {
  paper.style.fontSize = `${size}pt`;
  paper.classList.toggle("dense", size < 7);
}
paper.style.setProperty("--fit", Math.min(1, (document.documentElement.clientWidth - 24) / paper.offsetWidth));
document.getElementById("print").addEventListener("click", () => print());
