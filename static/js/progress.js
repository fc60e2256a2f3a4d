// The bar of a long export or import. Its link or form works without this.

async function follow(job, address, endsWithThePage) {
  const bar = document.getElementById(job.dataset.progress);
  bar.removeAttribute("value");
  bar.hidden = false;
  for (let running = true; running; ) {
    await new Promise((wake) => setTimeout(wake, 500));
    const { done, total } = await fetch(`${address}?progress`).then((answer) => answer.json(), () => ({}));
    if (total) Object.assign(bar, { max: total, value: done });
    running = total || endsWithThePage;
  }
  bar.hidden = true;
}

for (const link of document.querySelectorAll("a[data-progress]")) link.addEventListener("click", () => follow(link, link.href));
for (const form of document.querySelectorAll("form[data-progress]")) form.addEventListener("submit", () => follow(form, form.action, true));
