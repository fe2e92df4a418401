// An envelope on the page: its words, checks, pictures and files.

import { badge, button, card, fill, h, row, table } from "./dom.js";
import { number, t } from "./words.js";

/** The latest result of each tool, for the guard's view. */
export const latest = new Map();

export function verdict(envelope) {
  latest.set(envelope.tool, envelope);
  const [first, ...rest] = envelope.text.split("\n");
  const heading = envelope.result.checks ? h("p", { class: `verdict ${envelope.status}` }, first) : h("p", {}, first);
  return [heading, rest.map((line) => h("p", {}, line))];
}

const ORDER = ["FAIL", "PASS", "INFO"];

export function checks(envelope) {
  const sorted = envelope.result.checks.toSorted(
    (one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status),
  );
  const items = sorted.map((check) =>
    h(
      "li",
      {},
      badge(check.status),
      h(
        "div",
        {},
        h("strong", {}, t(`check.${check.id}`)),
        check.subject && ` (${check.subject})`,
        h("div", { class: check.formula ? "formula" : "" }, check.formula || check.reason),
        h("div", { class: "quiet" }, `${check.source}, ${t(`evidence.${check.evidence}`)}`),
      ),
    ),
  );
  const assumed = envelope.result.assumptions ?? [];
  return [
    h("ul", { class: "checks" }, items),
    assumed.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("sheet.assumptions")),
        assumed.map((line) => h("p", {}, line)),
      ),
  ];
}

export function source({ source: read }) {
  if (!read) return null;
  const lines = [
    ...read.read.map((one) => [one.where, one.what]),
    ...read.skipped.map((one) => [one.where, [badge(t("file.skipped"), "INFO"), " ", one.what]]),
  ];
  return h(
    "details",
    {},
    h("summary", {}, t("file.read", { file: read.file })),
    table([t("file.where"), t("file.what")], lines),
  );
}

export function downloads(client, envelope) {
  const problem = h("span", { class: "error", role: "alert" });
  const save = async (link) => {
    try {
      const href = URL.createObjectURL(await client.blob(link.url));
      h("a", { href, download: link.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      fill(problem, error.text ?? error.message);
    }
  };
  return row(
    envelope.artifacts.map((link) => button(`↓ ${link.name}`, () => save(link), { class: "small" })),
    problem,
  );
}

/** The result's SVG, as an image: nothing in it can run. */
export async function picture(client, envelope) {
  const link = envelope.artifacts.find((each) => each.media_type === "image/svg+xml");
  if (!link) return null;
  const image = h("img", { src: URL.createObjectURL(await client.blob(link.url)), alt: link.name, draggable: "false" });
  await image.decode();
  return image;
}

export const figures = (pairs) =>
  h(
    "dl",
    { class: "figures" },
    pairs.map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, typeof value === "number" ? number(value) : value)),
    ),
  );

/** The words, the drawing and the checks of an engineering result. Dimmed while they are not those of the form. */
export class Report {
  #words = h("div", { "aria-live": "polite" });
  #files = h("div");
  #checks = h("div");

  constructor(client, viewer) {
    Object.assign(this, { client, viewer });
    this.drawing = h("div", { class: "stack" }, card(null, viewer.node, this.#files), card(null, this.#words));
    this.checks = card(t("sheet.checks"), this.#checks);
  }

  set isStale(value) {
    for (const part of [this.drawing, this.checks]) {
      part.classList.toggle("stale", value);
      part.inert = value;
    }
  }

  /** No verdict stays on the page beside values that were refused. */
  withdraw() {
    this.isStale = true;
    fill(this.#words);
    fill(this.#checks, h("p", {}, t("no_result")));
  }

  async show(envelope, isLatest, ...actions) {
    if (!isLatest()) return;
    const [heading, rest] = verdict(envelope);
    fill(this.#words, rest, source(envelope));
    fill(this.#checks, heading, actions, checks(envelope));
    fill(this.#files, downloads(this.client, envelope));
    this.isStale = false;
    this.viewer.node.classList.add("stale");
    const image = await picture(this.client, envelope);
    if (!isLatest()) return;
    this.viewer.show(image);
    this.viewer.node.classList.remove("stale");
  }
}
