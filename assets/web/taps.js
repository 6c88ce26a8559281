// Keeps a second tap off whatever the first brought up. Every control of every page is covered, with no code of its own.

/** A tap repeats the last if it is in the same place, and this soon after it or after the table's answer. */
const REST_MS = 650;
const FINGER_PX = 30;
const CONTROLS = "a, button, summary, select, label, [type=checkbox], [type=file]";

/** @type {(event: MouseEvent) => boolean} */
const anywhere = () => true;
/** A link brought up this page, at time 0, and its place is not known. */
let last = { at: 0, covers: anywhere, unanswered: 0 };

export function guardTaps() {
  // A list of choices opens before the click.
  addEventListener("mousedown", (event) => matches(event, "select") && dropIfRepeated(event), true);
  addEventListener("click", onClick, true);
  // The browser's own pickers do not say where they were tapped.
  addEventListener("change", (event) => matches(event, "select, [type=file]") && note(event, anywhere), true);
  // A click by key has no place, so Tab or typing is what moves on.
  addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || (last.covers = () => false), true);
}

/**
 * What a tap brings up may come late, so its place stays shut until then.
 * @template T
 * @param {Promise<T>} answer
 */
export async function untilAnswered(answer) {
  const tap = last;
  // Nobody must be kept from the whole page by a slow table.
  if (tap.covers === anywhere) return answer;
  tap.unanswered++;
  await answer;
  tap.unanswered--;
  tap.at = performance.now();
  return answer;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  // A label passes its click on, and that one is noted.
  if (dropIfRepeated(event) || !control || control.matches("label")) return;
  const box = (control.closest("label") ?? control).getBoundingClientRect();
  note(
    event,
    ({ x, y }) =>
      Math.hypot(x - event.x, y - event.y) < FINGER_PX ||
      (box.left <= x && x <= box.right && box.top <= y && y <= box.bottom),
  );
}

/** @param {MouseEvent} event */
function dropIfRepeated(event) {
  if (!(last.covers(event) && (last.unanswered || event.timeStamp - last.at < REST_MS))) return false;
  // However long a child drums on a button, it is one tap.
  last.at = Math.max(last.at, event.timeStamp);
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/**
 * @param {Event} event
 * @param {(event: MouseEvent) => boolean} covers
 */
function note(event, covers) {
  last = { at: event.timeStamp, covers, unanswered: 0 };
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function matches(event, selector) {
  return /** @type {Element} */ (event.target).matches(selector);
}
