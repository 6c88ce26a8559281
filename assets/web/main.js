// One page serves players, the host and the projector. Its path says which.

import { h, render } from "./dom.js";
import { codePage } from "./join.js";
import { playerPage } from "./player.js";
import { connect, enter, keepAlive, line, role, table } from "./table.js";
import { guardTaps } from "./taps.js";
import { watchPage } from "./watch.js";
import { mascot, notice, openDialog } from "./widgets.js";
import { _, loadWords } from "./words.js";

const RETRY_MS = 2000;
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let page = role === "watcher" ? watchPage : playerPage;

function draw() {
  const ready = table.revision !== undefined;
  const dialog = ready && openDialog();
  render(root, [line.state === "stranger" ? codePage() : ready ? page() : waitingPage(), dialog, !dialog && notice()]);
}

function waitingPage() {
  return h(
    "main.alone",
    null,
    mascot("think"),
    h("h1", null, _("Looking for the table…")),
    line.otherWay && h("a.button.green", { href: line.otherWay }, _("Try another way")),
  );
}

/** The secret leaves the address bar, where a projector or a neighbour would show it. */
async function comeIn() {
  const key = location.hash.slice(1);
  const reply = await (key ? enter({ key }) : connect());
  if (reply?.error === "unreachable") setTimeout(comeIn, RETRY_MS);
  else history.replaceState(null, "", location.pathname);
}

async function start() {
  document.body.className = role;
  guardTaps();
  root.replaceChildren();
  draw();
  await loadWordsAtLast();
  try {
    if (role === "host") page = (await import("./host/page.js")).hostPage;
  } catch {
    // A browser never tries a failed script again.
    return setTimeout(() => loadWordsAtLast().then(() => location.reload()), RETRY_MS);
  }
  line.redraw = draw;
  draw();
  keepAlive();
  addEventListener("hashchange", comeIn);
  await comeIn();
}

/** @returns {Promise<unknown>} */
function loadWordsAtLast() {
  return loadWords().catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS)).then(loadWordsAtLast));
}

void start();
