// Names and translations come in every length. Where wrapping between words is not enough, lettering shrinks.

/** A projector cannot scroll, and nor can the buttons under the thumb. */
const FIXED_HEIGHTS = ".projector main, .thumb > *";
/** Their words are kept whole. */
const LABELS = "h1, h2, h3, button, .button, .name, .thumb p";
const STEP = 0.93;
const SMALLEST_PX = 11;

function fit() {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  for (const { style } of all(`${FIXED_HEIGHTS}, ${LABELS}`)) style.fontSize = style.overflowWrap = "";
  for (const { style } of all(LABELS)) style.overflowWrap = "normal";
  shrink(all(FIXED_HEIGHTS), (element) => element.scrollHeight > element.clientHeight + 1);
  for (const { style } of shrink(all(LABELS), isTooWide)) style.overflowWrap = "anywhere";
}

/**
 * Every element is measured before any is changed, so each step lays the page out once.
 * @param {HTMLElement[]} elements
 * @param {(element: HTMLElement) => boolean} overflows
 * @returns {HTMLElement[]} Those that overflow even at the smallest size.
 */
function shrink(elements, overflows) {
  const beaten = [];
  while ((elements = elements.filter(overflows)).length) {
    const sizes = new Map(elements.map((element) => [element, STEP * parseFloat(getComputedStyle(element).fontSize)]));
    elements = [];
    for (const [element, size] of sizes) {
      if (size < SMALLEST_PX) beaten.push(element);
      else {
        element.style.fontSize = `${size}px`;
        elements.push(element);
      }
    }
  }
  return beaten;
}

/** @param {HTMLElement} element */
function isTooWide(element) {
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  const room = element.getBoundingClientRect().width - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const contents = new Range();
  contents.selectNodeContents(element);
  // What is hidden, or is only for a screen reader, has no room to fit.
  return room > 1 && contents.getBoundingClientRect().width > room + 1;
}

new MutationObserver(fit).observe(document.body, { subtree: true, childList: true, characterData: true });
addEventListener("resize", fit);
addEventListener("toggle", fit, true);
document.fonts.addEventListener("loadingdone", fit);
