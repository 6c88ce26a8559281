// What a reader would see wrong on the page: text that is clipped, covered, broken in mid-word or tiny.
// It measures where the browser has put each word, and knows nothing of how the pages make them fit.
async ({ smallest, scrolls, names = [] }) => {
  await document.fonts.ready;
  await Promise.all(
    [...document.images].filter((image) => !image.complete).map((image) => image.decode().catch(() => {})),
  );
  // At the end of a page, nothing more can be scrolled out from under a bar.
  scrollTo(0, 1e6);

  const [SLACK, ARROW] = [1.5, 20];
  const root = document.querySelector("dialog[open]") ?? document.getElementById("page");
  const page = document.documentElement;
  const found = new Set();
  const style = getComputedStyle;
  const box = (element) => element.getBoundingClientRect();
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const shown = (element) =>
    element.checkVisibility() &&
    !element.closest(".notice, option") &&
    ancestors(element).every((each) => style(each).clipPath === "none");
  const painted = (element) => style(element).backgroundColor !== "rgba(0, 0, 0, 0)";
  const scroller = (element) => ancestors(element).find((each) => style(each).overflowY === "auto");
  const beside = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const beyond = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const words = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !shown(element)) continue;
    const size = parseFloat(style(element).fontSize);
    if (size < smallest && !element.closest("svg")) found.add(`tiny (${size.toFixed(0)}px): ${node.data}`);
    // A line may end after a hyphen or a slash, and between Chinese characters.
    for (const { 0: text, index } of node.data.matchAll(/\p{sc=Han}|[^\s\p{sc=Han}/-]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      if (pieces.some((piece) => piece.top > pieces[0].top + size / 2)) found.add(`broken: ${text}`);
      for (const { left, right, top, height } of pieces) {
        // The letters' ink, without the air that the font leaves above and below them.
        words.push({ text, element, left, right, top: top + 0.24 * height, bottom: top + 0.8 * height });
      }
    }
  }

  const screen = { left: 0, right: page.clientWidth, top: 0, bottom: innerHeight };
  if (page.scrollWidth > page.clientWidth) found.add("the page is wider than the screen");
  if (!scrolls && page.scrollHeight > innerHeight) found.add("the page is taller than the screen");

  const things = [...root.querySelectorAll("*")]
    .filter((each) => (each.matches("img, svg") || painted(each)) && shown(each))
    .map((element) => ({ element, place: box(element).toJSON(), pane: scroller(element) }));
  const frames = new Map();
  const framesOf = (element) => {
    const around = ancestors(element).filter((each) => root.contains(each));
    const pane = scroller(element);
    const edges = around
      .filter((each) => painted(each) || style(each).overflowX !== "visible")
      .map((each) => ({ place: box(each), scrolled: pane && each.contains(pane) }));
    return { pane, edges: [...edges, { place: screen, scrolled: scrolls }] };
  };
  for (const { element } of words) if (!frames.has(element)) frames.set(element, framesOf(element));

  words.forEach((word, index) => {
    const { pane, edges } = frames.get(word.element);
    if (edges.some(({ place, scrolled }) => beside(word, place) || (!scrolled && beyond(word, place))))
      found.add(`clipped: ${word.text}`);
    for (const thing of things)
      if (overlap(word, thing.place) && thing.pane === pane && !thing.element.contains(word.element))
        found.add(`covered by ${thing.element.localName}.${thing.element.classList}: ${word.text}`);
    for (const other of words.slice(index + 1))
      if (overlap(word, other) && frames.get(other.element).pane === pane)
        found.add(`covered by "${other.text}": ${word.text}`);
  });

  const pen = document.createElement("canvas").getContext("2d");
  for (const select of [...root.querySelectorAll("select")].filter(shown)) {
    const { font, paddingLeft, paddingRight } = style(select);
    const text = select.selectedOptions[0]?.text ?? "";
    // A list of people may end the chosen name with "…". It shows whole when the list is opened.
    if (names.includes(text) && style(select).textOverflow === "ellipsis") continue;
    pen.font = font;
    if (pen.measureText(text).width > select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - ARROW)
      found.add(`clipped: ${text}`);
  }
  scrollTo(0, 0);
  return [...found];
};
