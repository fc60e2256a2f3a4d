// This runs axe-core over what earlier audits have not covered, since axe takes seconds over a whole dashboard.
(() => {
  const PARTS = ".panel, .card, section, article, details, label, li, tr";
  const ABOUT_COLOURS = ["color-contrast", "link-in-text-block"];
  const GRAVE = ["serious", "critical"];
  const kindOf = (one) => `${one.tagName}.${one.getAttribute("class")}[${one.getAttributeNames()}]`;
  const digest = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 47, 0);
  const visibleIn = (part) => [...part.querySelectorAll("*")].filter((one) => one.checkVisibility());
  // Behind an open dialog the page is inert, and it has had an audit of its own.
  const scope = () => document.querySelector("dialog:modal") ?? document.body;

  function outlineOf(part) {
    const place = part.matches("dialog") ? part.id : document.body.dataset.game + kindOf(part.parentElement);
    return digest([place, kindOf(part), ...new Set(visibleIn(part).map(kindOf))].join());
  }

  function groundOf(one) {
    if (!one) return "";
    const { background, opacity } = getComputedStyle(one);
    const isClear = background.startsWith("rgba(0, 0, 0, 0) none") && opacity === "1";
    return groundOf(one.parentElement) + (isClear ? "" : background + opacity);
  }

  function lookOf(one) {
    const { color, fontSize, fontWeight, textDecoration } = getComputedStyle(one);
    const link = one.matches("a") && textDecoration + kindOf(one.parentElement);
    const isDisabled = Boolean(one.closest(":disabled, [aria-disabled=true]"));
    return digest([one.tagName, color, fontSize, fontWeight, groundOf(one), link, isDisabled].join());
  }

  const hasText = (one) =>
    one.matches("a, input, select, textarea") ||
    [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data));

  async function problemsIn(context, chosen) {
    const options = { ...chosen, resultTypes: ["violations"], preload: false, selectors: false };
    const { violations } = await axe.run(context, options);
    return violations
      .filter((rule) => GRAVE.includes(rule.impact))
      .flatMap((rule) =>
        rule.nodes.slice(0, 4).map((node) => `${rule.id}: ${node.html} ${node.any[0]?.message ?? ""}`),
      );
  }

  // A part that is built like one that has been audited is left out.
  async function structure(known) {
    const exclude = [];
    for (const part of [scope(), ...scope().querySelectorAll(PARTS)]) {
      if (!part.checkVisibility() || exclude.some((one) => one.contains(part))) continue;
      const outline = outlineOf(part);
      if (known.has(outline)) exclude.push(part);
      known.add(outline);
    }
    if (exclude.includes(scope())) return [];
    const include = [scope() === document.body ? document.documentElement : scope()];
    const rules = Object.fromEntries(ABOUT_COLOURS.map((id) => [id, { enabled: false }]));
    return problemsIn({ include, exclude }, { rules });
  }

  // So is a text with the same tag, size and colour on the same ground as one that has been audited.
  async function colours(known) {
    document.getAnimations().forEach((one) => one.finish());
    const fresh = visibleIn(scope())
      .filter(hasText)
      .filter((one) => known.size < known.add(lookOf(one)).size);
    return fresh.length ? problemsIn({ include: fresh }, { runOnly: ABOUT_COLOURS }) : [];
  }

  window.auditNew = async ([what, listed]) => {
    const audited = JSON.parse(listed);
    const known = new Set(audited);
    const problems = await { structure, colours }[what](known);
    return { problems, covered: [...known].slice(audited.length) };
  };
})();
