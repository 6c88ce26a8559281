// The camera's view, and the tray's corners to drag on it.

import { h } from "../dom.js";
import { act, line, notify, request, table } from "../table.js";
import { button, card } from "../widgets.js";
import { _ } from "../words.js";
import { trialCard } from "./trial.js";

const FRAME_MS = 300;
const NARROWEST = 0.2;
const STEP = 0.01;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };

/** Left, top, right and bottom, as shares of the picture. */
let edges = [0, 0, 1, 1];

export const cameraCard = () =>
  table.referee.has_camera ? [trayCard(), trialCard()] : card(_("Camera"), h("p", null, table.referee.camera));

function trayCard() {
  const save = async () => {
    if (!(await act("set_tray", { edges })).error) notify(_("The tray is saved."));
  };
  const [left, top, right, bottom] = edges.map((edge) => `${100 * edge}%`);
  return card(
    _("Camera"),
    h(
      "div.view",
      { "--left": left, "--top": top, "--right": right, "--bottom": bottom },
      h("img", { alt: _("What the camera sees"), created: watch, draggable: "false" }),
      h("span.tray"),
      corner(0, 1, _("Top left corner")),
      corner(2, 1, _("Top right corner")),
      corner(0, 3, _("Bottom left corner")),
      corner(2, 3, _("Bottom right corner")),
    ),
    h("p", null, table.referee.camera),
    h("p", null, _("Drag the corners to the tray, or move them with the arrow keys. Only dice inside count.")),
    button(_("Save the tray"), save, { class: "green" }),
  );
}

/**
 * Asks for each picture once the last has come, and stops when the view leaves the page.
 * @param {HTMLImageElement} image
 */
async function watch(image) {
  const next = () => {
    if (image.isConnected && document.hidden) setTimeout(next, FRAME_MS);
    else if (image.isConnected) image.src = `/api/host/camera.jpg?${Date.now()}`;
  };
  image.onload = image.onerror = () => setTimeout(next, FRAME_MS);
  next();
  edges = (await request("/api/host/tray")).result?.edges ?? edges;
  line.redraw();
}

/**
 * @param {number} across The index in `edges` of the corner's x.
 * @param {number} down And of its y.
 * @param {string} label
 */
function corner(across, down, label) {
  /**
   * @param {number} x
   * @param {number} y
   */
  const place = (x, y) => {
    moveEdge(across, x);
    moveEdge(down, y);
    line.redraw();
  };
  /** @param {PointerEvent & {target: HTMLElement}} event */
  const onpointerdown = ({ target, pointerId }) => target.setPointerCapture(pointerId);
  /** @param {PointerEvent & {target: HTMLElement}} event */
  const onpointermove = ({ target, pointerId, clientX, clientY }) => {
    const view = target.parentElement?.getBoundingClientRect();
    if (view && target.hasPointerCapture(pointerId))
      place((clientX - view.x) / view.width, (clientY - view.y) / view.height);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    place(edges[across] + step[0], edges[down] + step[1]);
  };
  const at = { "--x": `${100 * edges[across]}%`, "--y": `${100 * edges[down]}%` };
  return h("button.corner", { type: "button", "aria-label": label, ...at, onpointerdown, onpointermove, onkeydown });
}

/**
 * @param {number} index
 * @param {number} to
 */
function moveEdge(index, to) {
  const opposite = edges[(index + 2) % 4];
  const [least, most] = index < 2 ? [0, opposite - NARROWEST] : [opposite + NARROWEST, 1];
  edges[index] = Math.min(1, Math.max(0, Math.min(most, Math.max(least, to))));
}
