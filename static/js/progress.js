// The bar of a long export or import. Its link or form works without this.

// Nothing, if no job is running or the server cannot be reached.
async function progressAt(address) {
  try {
    const answer = await fetch(`${address}?progress`);
    return await answer.json();
  } catch {
    return {};
  }
}

async function follow(job, address, { endsWithThePage = false } = {}) {
  const bar = document.getElementById(job.dataset.progress);
  bar.removeAttribute("value");
  bar.hidden = false;
  while (true) {
    await new Promise((wake) => setTimeout(wake, 500));
    const { done, total } = await progressAt(address);
    if (total) {
      bar.max = total;
      bar.value = done;
    } else if (!endsWithThePage) {
      break;
    }
  }
  bar.hidden = true;
}

for (const link of document.querySelectorAll("a[data-progress]")) {
  link.addEventListener("click", () => follow(link, link.href));
}
for (const form of document.querySelectorAll("form[data-progress]")) {
  form.addEventListener("submit", () => follow(form, form.action, { endsWithThePage: true }));
}
