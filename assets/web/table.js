// The line to the table, and all that it has said. docs/protocol.md describes the messages.

import { untilAnswered } from "./taps.js";
import { _, loadWords, words } from "./words.js";

const PING_MS = 5000;
const SILENCE_MS = 14000;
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
  redraw() {},
};

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (reply: any) => void>} */
const awaited = new Map();
let [lastId, heardAt, failures, retry, noticeTimer] = [0, 0, 0, 0, 0];

/** @param {string} text */
export function notify(text) {
  line.notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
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
    socket.send(JSON.stringify({ do: action, id, revision: table.revision, ...fields }));
    reply = await untilAnswered(new Promise((resolve) => awaited.set(id, resolve)));
  }
  notify(reply.error ? reply.text : "");
  return reply;
}

/**
 * As `act`, for a plain request.
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<{error?: string, text?: string, result?: any}>}
 */
export async function request(path, body) {
  const reply = await quietly(path, body);
  notify(reply.error ? reply.text : "");
  return reply;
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
    socket = new WebSocket(`ws://${location.host}/api/live?as=${role}`);
    socket.onmessage = (message) => hear(JSON.parse(message.data));
    socket.onclose = tryAgain;
    heardAt = Date.now();
  }
}

/** A phone that has slept, or a table that has lost power, leaves a socket that only seems open. */
export function keepAlive() {
  const check = () => {
    if (!socket || document.hidden) return;
    if (Date.now() - heardAt > SILENCE_MS) void connect();
    else if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: "ping" }));
  };
  setInterval(check, PING_MS);
  document.addEventListener("visibilitychange", check);
}

/** @param {any} message */
function hear(message) {
  const { type, events, ...parts } = message;
  heardAt = Date.now();
  if (type === "reply") {
    awaited.get(message.id)?.(message);
    awaited.delete(message.id);
    return;
  }
  const hadMoves = table.you?.moves.length;
  Object.assign(table, parts);
  [line.state, failures] = ["open", 0];
  if (table.language !== words.language) void loadWords().then(line.redraw);
  if (hadMoves === 0 && table.you.moves.length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (events.some((/** @type {any} */ each) => each.kind === "class"))
    document.getElementById("news")?.replaceChildren();
  announce(events);
  line.redraw();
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
    const answer = await response.json();
    return response.ok ? { result: answer } : answer;
  } catch {
    return unreachable();
  }
}

function unreachable() {
  return { error: "unreachable", text: _("The table cannot be reached.") };
}
