// Posts the pictures in order, and keeps them through a stall. docs/protocol.md describes a post.

const MOST_QUEUED_MS = 6000;
const MOST_QUEUED_BYTES = 12_000_000;
const MOST_PICTURES_A_POST = 15;
const POST_BYTES = 500_000;
const PATIENCE_MS = 4000;
const PAUSE_MS = 500;
const PAUSE_WHEN_SHUT_OUT_MS = 1200;
const HEAD_BYTES = 12;
/** The table will not take any picture from this page just now. */
const SHUT_OUT = ["wrong_key", "wrong_place", "camera_taken"];

/** @typedef {{jpeg: Uint8Array<ArrayBuffer>, taken: number}} Picture */
/** @typedef {{x: number, y: number, size: number, label: string}} Die */
/** @typedef {{size: number[], tray: number[] | null, dice: Die[], state: string, advice: string, good: boolean}} Seen */

export const table = {
  /** @type {number[] | undefined} The size of picture that it wants, once it has let this page in. */
  size: undefined,
  /** Why it has shut this page out, in the phone's language. */
  refusal: "",
  /** @type {Seen | undefined} */
  seen: undefined,
  heardAt: performance.now(),
};

/** @type {Picture[]} */
let queue = [];
let onQueued = () => {};
let opened = Date.now();
/** The table's clock less this page's, in ms. */
let offset = -Infinity;
const phone = phonesName();

/**
 * @param {Uint8Array<ArrayBuffer>} jpeg
 * @param {number} taken
 */
export function enqueue(jpeg, taken) {
  queue.push({ jpeg, taken });
  while (taken - queue[0].taken > MOST_QUEUED_MS || bytesIn(queue) > MOST_QUEUED_BYTES) queue.shift();
  onQueued();
}

/** The page is in front again. Its clock may have stood still meanwhile, so old pictures would pass for new. */
export function resume() {
  queue = [];
  opened = Date.now();
  table.heardAt = performance.now();
}

/** @param {() => void} onReply */
export async function sendForEver(onReply) {
  // After a failure, an empty post finds out why, and sets the clock.
  let working = false;
  for (;;) {
    if (!document.hidden) working = await post(working ? nextBatch() : []).catch(() => false);
    onReply();
    const pause = table.refusal ? PAUSE_WHEN_SHUT_OUT_MS : PAUSE_MS;
    if (!working || document.hidden) await new Promise((resolve) => setTimeout(resolve, pause));
    else if (!queue.length) await nextPicture();
  }
}

/** @returns {Promise<void>} */
function nextPicture() {
  return new Promise((resolve) => {
    onQueued = resolve;
    setTimeout(resolve, PAUSE_MS);
  });
}

function nextBatch() {
  const batch = queue.slice(0, MOST_PICTURES_A_POST);
  while (batch.length > 1 && bytesIn(batch) > POST_BYTES) batch.pop();
  return batch;
}

/**
 * The pictures leave the queue once the table has answered. It ignores any that it gets twice.
 * @param {Picture[]} batch
 */
async function post(batch) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const sent = performance.now();
  const response = await fetch(`/api/pictures?phone=${phone}&opened=${opened}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: packed(batch),
    signal: giveUp.signal,
  });
  const reply = await response.json();
  clearTimeout(timer);
  table.heardAt = performance.now();
  queue = queue.filter((picture) => !batch.includes(picture));
  table.refusal = SHUT_OUT.includes(reply.error) ? reply.text : "";
  if (table.refusal) queue = [];
  if (reply.error) return false;
  // The table read its clock between these two moments. A slow reply so changes nothing, and a jump shows at once.
  const [least, most] = [1000 * reply.now - table.heardAt, 1000 * reply.now - sent];
  offset = Math.min(Math.max(offset, least), most);
  table.size = reply.size;
  table.seen = reply.seen?.size ? reply.seen : undefined;
  return true;
}

/** @param {Picture[]} batch */
function packed(batch) {
  const body = new Uint8Array(bytesIn(batch));
  const heads = new DataView(body.buffer);
  let at = 0;
  for (const { jpeg, taken } of batch) {
    heads.setFloat64(at, (taken + offset) / 1000);
    heads.setUint32(at + 8, jpeg.length);
    body.set(jpeg, at + HEAD_BYTES);
    at += HEAD_BYTES + jpeg.length;
  }
  return body;
}

/** @param {Picture[]} pictures */
function bytesIn(pictures) {
  return pictures.reduce((sum, { jpeg }) => sum + HEAD_BYTES + jpeg.length, 0);
}

/** A random one that outlasts a reload, where the browser allows storage. */
function phonesName() {
  const fresh = crypto.getRandomValues(new Uint32Array(3)).join("-");
  try {
    return (localStorage.phone = localStorage.phone || fresh);
  } catch {
    return fresh;
  }
}
