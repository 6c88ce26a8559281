// The page that makes a phone the table's camera. The link's secret stays in the address, so that a reload works.

import { h, render } from "../dom.js";
import { _, loadWords } from "../words.js";
import { close, keepOpen, lens, open, wake } from "./lens.js";
import { enqueue, resume, sendForEver, table } from "./sender.js";

const REDRAW_MS = 250;
const RETRY_MS = 2000;
const SILENT_MS = 2500;
const LOST_MS = 20_000;
const SWITCHED_OFF_MS = 600_000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const marks = /** @type {HTMLElement} */ (document.getElementById("marks"));
/** @type {WakeLockSentinel | undefined} */
let wakeLock;
let wanted = false;

function draw() {
  const silence = performance.now() - table.heardAt;
  const seen = lens.state === "on" && silence < SILENT_MS && !table.refusal ? table.seen : undefined;
  const mascot = table.refusal || lens.state === "denied" || lens.state === "failed" ? "sad" : "think";
  page.classList.toggle("good", Boolean(seen?.good));
  render(page, seen ? aiming(seen) : waiting(silence));
  render(marks, seen ? marked(seen) : lens.state !== "on" && h("img", { src: `/art/mascot/${mascot}.svg`, alt: "" }));
}

/** @param {import("./sender.js").Seen} seen */
function aiming(seen) {
  return [
    heading(seen.advice),
    seen.good || seen.dice.length ? h("p.state", null, seen.state) : h("p", null, howToStand()),
    h(
      "small",
      null,
      wakeLock && !wakeLock.released
        ? _("Leave this page open. Its pictures go only to the table.")
        : _("Leave this page open, and set the phone so that its screen stays on."),
    ),
  ];
}

/** @param {number} silence For how many ms the table has not answered. */
function waiting(silence) {
  const again = (/** @type {() => unknown} */ onclick) => h("button.green", { onclick }, _("Try again"));
  if (silence > LOST_MS) {
    // Reloading unasked could leave the browser's own error page, from which nothing comes back.
    const help = _("Is pigtable running, on the same Wi-Fi? If its screen shows a code, scan that.");
    return [heading(_("Looking for the table…")), h("p", null, help), again(() => location.reload())];
  }
  if (table.refusal) return heading(table.refusal);
  if (!table.size || silence >= SILENT_MS) return heading(_("Looking for the table…"));
  if (lens.state === "denied") {
    const help = _("Allow the camera in this site's settings, beside the address.");
    return [heading(_("This page may not use the camera.")), h("p", null, help), again(open)];
  }
  if (lens.state === "failed") {
    return [heading(_("The camera would not start.")), h("p", null, _("Close other apps that use it.")), again(open)];
  }
  if (lens.state === "paused") return [heading(_("The camera would not start.")), again(wake)];
  return [heading(lens.state === "on" ? _("No die seen yet.") : _("Allow the camera.")), h("p", null, howToStand())];
}

/** @param {string} text */
function heading(text) {
  return h("h1", { "aria-live": "polite" }, text);
}

function howToStand() {
  return _("Lay the phone on a stack of books, looking straight down at a die in the tray.");
}

/**
 * The tray and the dice, as the table's own screen marks them.
 * @param {import("./sender.js").Seen} seen
 */
function marked({ size, tray, dice }) {
  const badge = Math.max(...size) / 28;
  const rings = dice.map(({ x, y, size: side, label }) => {
    const [cx, cy] = [x + 0.6 * side + badge / 2, y - 0.6 * side - badge / 2].map((at, axis) =>
      Math.min(Math.max(at, badge), size[axis] - badge),
    );
    return h(
      "g",
      { "--colour": label === "?" ? "var(--gold)" : "var(--grass)" },
      h("circle.ring", { cx: x, cy: y, r: 0.85 * side }),
      label && [h("circle.badge", { cx, cy, r: badge }), h("text", { x: cx, y: cy, "font-size": 1.5 * badge }, label)],
    );
  });
  const edge = tray && h("rect.ring", { x: tray[0], y: tray[1], width: tray[2], height: tray[3] });
  return h("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": true }, edge, rings);
}

/** The camera runs, and the phone stays awake, only for a table that has let this page in and may still be on. */
function followTable() {
  const was = wanted;
  wanted = Boolean(table.size) && !table.refusal && performance.now() - table.heardAt < SWITCHED_OFF_MS;
  if (wanted !== was) void (wanted ? stayAwake() : wakeLock?.release());
  lens.size = table.size ?? lens.size;
  if (!wanted) close();
  else if (!document.hidden) keepOpen();
}

/** The browser drops the lock whenever the page is hidden, and Safari may want a tap before it gives one. */
async function stayAwake() {
  if (!wanted || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

async function start() {
  try {
    await loadWords();
  } catch {
    return setTimeout(start, RETRY_MS);
  }
  page.replaceChildren();
  lens.onPicture = enqueue;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    resume();
    wake();
    void stayAwake();
  });
  addEventListener("click", stayAwake);
  resume();
  draw();
  setInterval(draw, REDRAW_MS);
  await sendForEver(followTable);
}

void start();
