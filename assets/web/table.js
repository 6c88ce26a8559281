// The line to the table, and all that it has said. docs/protocol.md describes the messages.

import { untilAnswered } from "./taps.js";
import { _, loadWords, words } from "./words.js";

const PING_MS = 5000;
const SILENCE_MS = 9000;
const SLOW_MS = 1500;
const LONGEST_RETRY_MS = 3000;
const NOTICE_MS = 6000;
const MOST_NEWS = 6;

export const role = { "/host": "host", "/watch": "watcher" }[location.pathname] ?? "player";

/** The latest of each part of the table's updates. @type {Record<string, any>} */
export const table = {};

export const line = {
  /** @type {"connecting" | "open" | "stranger"} */
  state: "connecting",
  notice: "",
  /** Whether the table is taking long over something. */
  slow: false,
  /** A link to this page by the table's name, while a socket to its numeric address will not open. */
  otherWay: "",
  redraw() {},
};

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (reply: any) => void>} */
const awaited = new Map();
/** This page's last action, until it is refused or played. */
let wanted = "";
let [lastId, pingedAt, failures, retry, noticeTimer] = [0, 0, 0, 0, 0];

/**
 * @param {string} text
 * @param {boolean} [lasting] For news that may come while nobody is looking. It stays until the next action.
 */
export function notify(text, lasting = false) {
  line.notice = text;
  clearTimeout(noticeTimer);
  if (text && !lasting) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
  line.redraw();
}

/**
 * Ask the table to do something. A refusal is shown, and the reply then has an `error`.
 * @param {string} action
 * @param {Record<string, any>} [fields]
 * @returns {Promise<{error?: string, text?: string, result?: any, line?: string, span?: number[]}>}
 */
export async function act(action, fields = {}) {
  let reply = unreachable();
  if (socket?.readyState === WebSocket.OPEN) {
    const id = ++lastId;
    wanted = action;
    line.notice = "";
    socket.send(JSON.stringify({ do: action, id, revision: table.revision, ...fields }));
    reply = await untilAnswered(patiently(new Promise((resolve) => awaited.set(id, resolve))));
  }
  if (reply.error) {
    wanted = "";
    notify(reply.text);
  }
  line.redraw();
  return reply;
}

/**
 * As `act`, for a plain request.
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<{error?: string, text?: string, result?: any}>}
 */
export async function request(path, body) {
  const reply = await patiently(quietly(path, body));
  notify(reply.error ? reply.text : "");
  return reply;
}

/**
 * A browser that fetched the file by itself would keep a refusal to itself.
 * @param {string} path
 */
export async function save(path) {
  const { error, text, result } = await patiently(quietly(path));
  if (error) return notify(text);
  const href = URL.createObjectURL(result);
  Object.assign(document.createElement("a"), { href, download: result.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify(isSecureContext ? "" : _("If your browser holds the file back, choose Keep."));
}

/** @param {{key: string} | {code: string}} secret */
export async function enter(secret) {
  const reply = await request("/api/enter", JSON.stringify(secret));
  await connect();
  return reply;
}

export async function connect() {
  hangUp();
  const attempt = ++lastId;
  const me = await quietly("/api/me", undefined, AbortSignal.timeout?.(SILENCE_MS));
  if (attempt !== lastId) return;
  if (me.error === "stranger") {
    if (table.you) notify(_("The host has signed this device out."), true);
    for (const part of Object.keys(table)) delete table[part];
    line.state = "stranger";
    line.redraw();
  } else if (me.error) {
    tryAgain();
  } else if (me.result.level === "watcher" && role !== "watcher") {
    location.replace("/watch");
  } else if (me.result.level === "player" && role === "host") {
    location.replace("/");
  } else {
    const { hostname, key } = me.result;
    // Some iPhones open a socket only to a name.
    const refused = failures > 1 && table.revision === undefined && /^[\d.]+$/.test(location.hostname);
    line.otherWay = refused ? `http://${hostname}:${location.port}${location.pathname}#${key}` : "";
    // What was said before may be another class's.
    document.getElementById("news")?.replaceChildren();
    socket = new WebSocket(`ws://${location.host}/api/live?as=${role}`);
    socket.onmessage = (message) => hear(JSON.parse(message.data));
    socket.onclose = tryAgain;
    pingedAt = Date.now();
    line.redraw();
  }
}

/** A phone that has slept, or a table that has lost power, leaves a socket that only seems open. */
export function keepAlive() {
  const check = () => {
    // A hidden page sends no pings, so its silence proves nothing.
    if (!socket || document.hidden) pingedAt = 0;
    else if (pingedAt && Date.now() - pingedAt > SILENCE_MS) tryAgain();
    else {
      pingedAt ||= Date.now();
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: "ping" }));
    }
  };
  setInterval(check, PING_MS);
  document.addEventListener("visibilitychange", check);
}

/** @param {any} message */
function hear(message) {
  const { type, events, ...parts } = message;
  pingedAt = 0;
  if (type === "reply") {
    awaited.get(message.id)?.(message);
    awaited.delete(message.id);
    return;
  }
  const was = table.you;
  Object.assign(table, parts);
  [line.state, failures] = ["open", 0];
  if (table.language !== words.language) loadWords().then(line.redraw, () => {});
  if (was?.moves.length === 0 && table.you.moves.length && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(60);
  if (events.some((/** @type {any} */ each) => each.kind === "class"))
    document.getElementById("news")?.replaceChildren();
  const news = was && setback(was, table.you, events);
  if (news) notify(news, !table.you.player && role === "player");
  announce(events);
  line.redraw();
}

/**
 * What this device has lost, unless it has just asked to.
 * @param {any} was
 * @param {any} you
 * @param {any[]} events
 */
function setback(was, you, events) {
  const fate = events.find(
    ({ move }) => move?.event === wanted && (role === "host" || (move.name ?? you.name) === you.name),
  );
  if (fate) wanted = "";
  if (fate?.kind === "dropped") return _("Too late: the dice came first.");
  if (awaited.size || role !== "player") return "";
  const granted = was.asked?.to_host ? you.host : you.player !== was.player;
  if (was.asked && !you.asked && !granted) return _("That was not allowed.");
  return was.player && !you.player ? _("This device no longer has its name. Choose one again.") : "";
}

/**
 * For a screen reader. Forty pupils sitting down would drown the throw, so others' seats are left out.
 * @param {{text: string, move?: {event: string, name?: string}}[]} events
 */
function announce(events) {
  const news = /** @type {HTMLElement} */ (document.getElementById("news"));
  for (const { text, move } of events) {
    const crowd = move?.event === "sit" && table.board?.state.turn_total && move.name !== table.you?.name;
    if (text && !crowd) news.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (news.children.length > MOST_NEWS) news.firstChild?.remove();
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
async function patiently(answer) {
  const timer = setTimeout(() => {
    line.slow = true;
    line.redraw();
  }, SLOW_MS);
  await answer;
  clearTimeout(timer);
  line.slow = false;
  return answer;
}

function hangUp() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }
  for (const resolve of awaited.values()) resolve(unreachable());
  awaited.clear();
}

function tryAgain() {
  hangUp();
  line.state = "connecting";
  line.redraw();
  // Spread out, so that a class does not knock all at once.
  retry = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

/**
 * @param {string} path
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function quietly(path, body, signal) {
  try {
    const response = await fetch(path, { method: body === undefined ? "GET" : "POST", body, signal });
    const name = response.headers.get("Content-Disposition")?.split('"')[1];
    if (name) return { result: new File([await response.blob()], name) };
    if (response.status === 500) return { error: "failed", text: _("That cannot be done.") };
    const answer = await response.json();
    return response.ok ? { result: answer } : answer;
  } catch {
    return unreachable();
  }
}

function unreachable() {
  return { error: "unreachable", text: _("The table cannot be reached.") };
}
