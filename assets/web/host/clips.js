// Clips of throws: watching one, keeping it, and downloading the kept ones as a bug report.

import { h } from "../dom.js";
import { line, notify, request, table } from "../table.js";
import { button, card, closeDialog, download, faces, icon, showDialog } from "../widgets.js";
import { _ } from "../words.js";

/** @typedef {{id: string, faces: (number | string)[], text: string}} Clip */

const PAUSE_AT_END_MS = 1000;

/** @type {{recent: Clip[], kept: Clip[], anything: boolean}} */
const clips = { recent: [], kept: [], anything: false };

/**
 * For the throw with this picture, or else for a choice of the latest throws.
 * @param {string | null} [picture]
 */
export function keepClipButton(picture) {
  const choose = async () => {
    if (!(await load("clips"))) return;
    const offered = clips.recent.filter(({ id }) => !picture || id === picture);
    if (offered.length > 1) showDialog(_("Which throw?"), () => offered.map((clip) => clipButton(clip, offer)));
    else if (offered.length) offer(offered[0]);
    else notify(_("There is no clip. Throw again, or set up the camera."));
  };
  return table.referee.has_camera && button([icon("camera"), _("Keep a clip of that")], choose);
}

export function reportCard() {
  return card(
    _("Report a fault"),
    h(
      "p",
      { created: () => load("clips") },
      _("A report holds the misread rolls, the kept clips, the checks and the settings. It names nobody."),
    ),
    keepClipButton(),
    clips.kept.map((clip) => clipButton(clip, review)),
    clips.anything && download(_("Download the report"), "report.zip"),
  );
}

/**
 * Each of these routes answers with the clips as they now are.
 * @param {string} path
 * @param {string} [body]
 */
async function load(path, body) {
  const reply = await request(`/api/host/${path}`, body);
  Object.assign(clips, reply.result);
  line.redraw();
  return Boolean(reply.result);
}

/** @param {Clip} clip @param {(clip: Clip) => void} open */
const clipButton = (clip, open) =>
  button([clip.faces.length > 0 && faces(clip.faces), clip.text], () => open(clip), { class: "wide", key: clip.id });

/** @param {Clip} clip */
function offer(clip) {
  const keep = async () => {
    closeDialog();
    if (await load(`clips/${clip.id}/keep`, "{}")) notify(_("The clip is kept."));
  };
  showDialog(_("Keep this clip?"), () => [
    player(clip),
    h("p", null, _("It stays on this table until someone sends it.")),
    button(_("Yes, keep it"), keep, { class: "green" }),
  ]);
}

/** @param {Clip} clip */
function review(clip) {
  const remove = () => {
    closeDialog();
    return load(`clips/${clip.id}/delete`, "{}");
  };
  showDialog(clip.text, () => [player(clip), button([icon("cross"), _("Delete the clip")], remove)]);
}

/** @param {Clip} clip */
function player({ id }) {
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => play(canvas, id);
  return h("canvas.picture", { key: id, role: "img", "aria-label": _("The clip"), created });
}

/**
 * Over and over, until the canvas leaves the page.
 * @param {HTMLCanvasElement} canvas
 * @param {string} id
 */
async function play(canvas, id) {
  /** @type {[number, string][]} */
  const frames = (await request(`/api/host/clips/${id}`)).result?.frames ?? [];
  for (let index = 0; frames.length && canvas.isConnected; index = (index + 1) % frames.length) {
    const [[seconds, jpeg], next] = [frames[index], frames[index + 1]];
    const shown = new Promise((done) => setTimeout(done, next ? 1000 * (next[0] - seconds) : PAUSE_AT_END_MS));
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (each) => each.charCodeAt(0))]));
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    image.close();
    await shown;
  }
}
