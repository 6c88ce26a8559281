// The phone's camera: opening it, opening it again when it stops, and taking JPEGs from it.

// The table reads about 15 pictures a second, and ignores one that is within 45 ms of the last.
const SHORTEST_STEP_MS = 48;
const QUALITY = 0.85;
const FROZEN_MS = 10_000;
const RETRY_MS = 3000;

export const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
const canvas = document.createElement("canvas");

export const lens = {
  /** @type {"off" | "asking" | "on" | "denied" | "failed" | "paused"} */
  state: "off",
  /** The width and height that the table would like. Only their product binds a picture. */
  size: [640, 480],
  /** @type {(jpeg: Uint8Array<ArrayBuffer>, taken: number) => void} `taken` is by `performance.now()`. */
  onPicture: () => {},
};

/** @type {MediaStream | undefined} */
let stream;
let takenAt = -Infinity;
let aliveAt = 0;
let request = 0;

/** Call it often. It opens the camera, unless that is working or has been forbidden. */
export function keepOpen() {
  const idle = performance.now() - aliveAt;
  const lost = lens.state === "on" && (!stream?.active || idle > FROZEN_MS);
  if (lens.state === "off" || lost || (lens.state === "failed" && idle > RETRY_MS)) void open();
}

export async function open() {
  if (lens.state === "asking") return;
  close();
  lens.state = "asking";
  const [width, height] = lens.size;
  // A browser that may resize would crop the picture to this shape.
  const wishes = { facingMode: "environment", width, height, frameRate: 30, resizeMode: "none" };
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: wishes });
    video.srcObject = stream;
    lens.state = "on";
    wake();
  } catch (error) {
    lens.state = /** @type {Error} */ (error).name === "NotAllowedError" ? "denied" : "failed";
    aliveAt = performance.now();
  }
}

export function close() {
  if (lens.state === "asking") return;
  stream?.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
  lens.state = "off";
}

/** Play on, after a sleep. A phone that is saving power may want a tap first. */
export function wake() {
  aliveAt = performance.now();
  takenAt = -Infinity;
  if (lens.state !== "on" && lens.state !== "paused") return;
  lens.state = "on";
  video.play().catch((error) => error.name === "NotAllowedError" && (lens.state = "paused"));
  awaitFrame();
}

/** Only the latest request is followed up, so that there is never a second chain of them. */
function awaitFrame() {
  const mine = ++request;
  /**
   * @param {number} now
   * @param {{captureTime?: number}} [frame]
   */
  const next = (now, frame) => {
    if (mine !== request || lens.state !== "on") return;
    awaitFrame();
    const captured = frame?.captureTime ?? now;
    take(captured <= now && captured > now - 1000 ? captured : now);
  };
  // Safari has had the first since 15.4, and old phones make good cameras.
  if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(next);
  else requestAnimationFrame(next);
}

/** @param {number} taken */
function take(taken) {
  const { videoWidth, videoHeight } = video;
  if (taken - takenAt < SHORTEST_STEP_MS || !videoWidth || video.paused || !stream?.active) return;
  takenAt = taken;
  aliveAt = performance.now();
  const scale = Math.min(1, Math.sqrt((lens.size[0] * lens.size[1]) / (videoWidth * videoHeight)));
  const [width, height] = [Math.floor(videoWidth * scale), Math.floor(videoHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, width, height);
  // Chrome's toBlob waits for an idle moment, which can take seconds while a video plays.
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const jpeg = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) jpeg[index] = text.charCodeAt(index);
  lens.onPicture(jpeg, taken);
}
