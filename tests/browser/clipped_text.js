// Finds text that is cut off, squeezed into a column of letters, or over other text. Scrolling out of view is fine.
() => {
  const root = document.querySelector("dialog:modal") ?? document.body;
  const problems = new Set();
  const pieces = [];
  const SLACK = 1.5;

  function isShown(element) {
    const { fontSize, webkitTextFillColor } = getComputedStyle(element);
    const isInk = fontSize !== "0px" && webkitTextFillColor !== "rgba(0, 0, 0, 0)";
    const isForEyes = !element.closest(".unseen, .paper .grid-row:has([data-row]) .cell-name, #live, option, textarea, script");
    return isInk && isForEyes && element.checkVisibility({ visibilityProperty: true });
  }

  // Returns the part of a line that is in view.
  function inView(line, element, words) {
    // A glyph's box is taller than its ink.
    const margin = line.height * 0.22;
    let { left, right } = line;
    let [top, bottom] = [line.top + margin, line.bottom - margin];
    let mayScroll = false;
    for (let holder = element; holder && holder !== document.documentElement; holder = holder.parentElement) {
      const style = getComputedStyle(holder);
      const box = holder.getBoundingClientRect();
      const clips = style.overflowX !== "visible";
      const frames = holder.matches("button, .button, .chip > span, .card, .box, .counter");
      if (style.display === "contents" || style.display === "inline" || !(clips || frames)) continue;
      mayScroll ||= ["auto", "scroll"].includes(style.overflowY);
      const isOutAside = left < box.left - SLACK || right > box.right + SLACK;
      const isOutBelow = top < box.top - SLACK || bottom > box.bottom + SLACK;
      if (isOutAside || (isOutBelow && !mayScroll)) problems.add(`cut: ${words}`);
      if (clips) [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    if (right > innerWidth + SLACK) problems.add(`off the page: ${words}`);
    return { left, right, top, bottom };
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const words = node.data.trim().slice(0, 40);
    if (!words || !isShown(node.parentElement)) continue;
    const range = document.createRange();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    if (range.getClientRects().length > node.data.trim().split(/\s+/).length + 3) problems.add(`squeezed: ${words}`);
    for (const line of range.getClientRects()) {
      const seen = inView(line, node.parentElement, words);
      if (seen.bottom > seen.top && line.width > 6) pieces.push({ ...seen, node, words });
    }
  }

  for (const [place, one] of pieces.entries()) {
    for (const other of pieces.slice(place + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (one.node !== other.node && across > SLACK && down > SLACK) {
        problems.add(`overlap: ${one.words} / ${other.words}`);
      }
    }
  }
  return [...problems];
}
