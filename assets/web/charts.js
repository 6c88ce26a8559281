// Draws the charts of pigtable/charts/model.py. Each also says its figures in words, for a screen reader.

import { h } from "./dom.js";
import { animal, colourOf, face, named } from "./widgets.js";
import { _, words } from "./words.js";

/** No two lines look alike, even in grey. */
const DASHES = ["none", "12 7", "1 8", "18 6 1 6", "6 10", "26 8"];

/** @param {{title: string, lines: string[], bars: {face: number | string, value: number, text: string, expected: number}[]}} report */
export function facesChart({ lines, bars }) {
  const top = Math.max(1, ...bars.flatMap((bar) => [bar.value, bar.expected]));
  const columns = bars.map((bar) => {
    const expected = bar.expected.toLocaleString(words.language, { maximumFractionDigits: 1 });
    return h(
      "li",
      { "--height": `${(100 * bar.value) / top}%`, "--expected": `${(100 * bar.expected) / top}%` },
      face(bar.face),
      h("span.column"),
      h("b", null, bar.text),
      h("span.unseen", null, _("Expected: {number}", { number: expected })),
    );
  });
  return [
    h("ul.columns", null, columns),
    h("p.key", null, _("The line is the expected count.")),
    lines.map((text) => h("p", null, text)),
  ];
}

/** @param {{title: string, lines: string[], top: number, curves: {name: string, animal: string, values: number[]}[]}} chart */
export function lineChart({ title, lines, top, curves }) {
  /** @param {number} value */
  const figure = (value) =>
    value.toLocaleString(words.language, { style: top === 1 ? "percent" : "decimal", maximumFractionDigits: 0 });
  /** @param {number[]} values */
  const points = (values) =>
    values.map((value, at) => `${54 + (336 * at) / (values.length - 1 || 1)},${206 - (192 * value) / top}`).join(" ");
  /**
   * @param {string} path
   * @param {number} index
   */
  const stroke = (path, index) =>
    ["under", "over"].map((layer) =>
      h("polyline", {
        class: layer,
        points: path,
        "stroke-dasharray": DASHES[index],
        ...colourOf(curves[index].animal),
      }),
    );
  const grid = [0, 0.5, 1].map((part) => [
    h("line", { x1: 54, x2: 390, y1: 206 - 192 * part, y2: 206 - 192 * part }),
    h("text", { x: 48, y: 211 - 192 * part }, figure(top * part)),
  ]);
  const key = curves.map((curve, index) =>
    h(
      "li",
      null,
      h("svg.sample", { viewBox: "0 0 60 16", "aria-hidden": true }, stroke("4,8 56,8", index)),
      animal(curve.animal),
      named(curve.name),
      h("b", null, figure(curve.values.at(-1) ?? 0)),
    ),
  );
  return [
    h("h3", null, title),
    h(
      "svg.curves",
      { viewBox: "0 0 400 220", role: "img", "aria-label": title },
      grid,
      curves.map((curve, index) => stroke(points(curve.values), index)),
    ),
    h("ul.chips", null, key),
    lines.map((text) => h("p", null, text)),
  ];
}
