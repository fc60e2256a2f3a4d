// Counts the controls that a tab shows before any scrolling, and finds text under 12 px anywhere on it.
() => {
  const root = document.querySelector("dialog:modal") ?? document.querySelector(".tab.current");
  const frame = root.getBoundingClientRect();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");

  function isInView(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const there = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= frame.top && bottom <= frame.bottom && element.contains(there);
  }

  // A counter with its − and +, or a track with its boxes, is one control. A card's buttons come and go with it.
  const targets = [...root.querySelectorAll("button, .button, select, summary, input, textarea")];
  const controls = new Set(
    targets
      .filter((one) => isShown(one) && isInView(one) && !one.closest(".card"))
      .map((one) => one.closest(".counter, .track, .tally, .stepper, [role=radiogroup]") ?? one),
  );

  const tiny = new Set();
  const texts = document.createTreeWalker(root.matches("dialog") ? root : document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const size = parseFloat(getComputedStyle(parentElement).fontSize);
    if (data.trim() && size && size < 11.95 && isShown(parentElement)) tiny.add(`${size}px: ${data.trim()}`);
  }
  const hasABox = (one) => one.matches("input:not([type=checkbox]), textarea") && isShown(one) && isInView(one);
  const boxes = targets.filter(hasABox).filter((one) => getComputedStyle(one).borderTopColor !== "rgba(0, 0, 0, 0)");
  return { controls: controls.size, tiny: [...tiny], boxes: boxes.length };
}
