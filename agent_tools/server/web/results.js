// An envelope on the page: its words, checks, pictures and files.

import { badge, button, card, fill, folded, h, row, table, tabs } from "./dom.js";
import { Viewer } from "./viewer.js";
import { number, t } from "./words.js";

/** The guard's view opens on the last result that the person has looked at. */
export const lastResult = () => sessionStorage.getItem("result");
export const noteResult = ({ id }) => sessionStorage.setItem("result", id);

export function verdict(envelope) {
  const [first, ...rest] = envelope.text.split("\n");
  const heading = envelope.result.checks ? h("p", { class: `verdict ${envelope.status}` }, first) : h("p", {}, first);
  return [heading, rest.map((line) => h("p", {}, line))];
}

const checkItem = (check) =>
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
  );

/** Failures are open, and the rest is folded. */
function checks({ result }) {
  const having = (status) => result.checks.filter((check) => check.status === status);
  const list = (status) => h("ul", { class: "checks" }, having(status).map(checkItem));
  const group = (status) => folded(t(`checks.${status}`, { count: having(status).length }), () => list(status));
  const assumed = result.assumptions ?? [];
  return [
    list("FAIL"),
    ["INFO", "PASS"].filter((status) => having(status).length).map(group),
    assumed.length > 0 && folded(t("sheet.assumptions"), () => assumed.map((line) => h("p", {}, line))),
  ];
}

export function source({ source: read }) {
  if (!read) return null;
  const lines = [
    ...read.read.map((one) => [one.where, one.what]),
    ...read.skipped.map((one) => [one.where, [badge(t("file.skipped"), "INFO"), " ", one.what]]),
  ];
  const summary = t("file.read", { read: read.read.length, skipped: read.skipped.length });
  return h(
    "div",
    { class: "source" },
    read.notes.map((note) => h("p", { class: "quiet" }, note)),
    folded(summary, () => table([t("file.where"), t("file.what")], lines)),
  );
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloads(client, envelope) {
  const problem = h("span", { class: "error", role: "alert" });
  const fetched = ({ url, name }) =>
    client.blob(url).then(
      (blob) => save(blob, name),
      (error) => fill(problem, error.text),
    );
  return row(
    envelope.artifacts.map((link) => button(`↓ ${link.name}`, () => fetched(link), { class: "small" })),
    problem,
  );
}

/** The named picture, or the first SVG. As an image, nothing in it can run. */
export async function picture(client, envelope, name) {
  const link = envelope.artifacts.find((each) => (name ? each.name === name : each.media_type === "image/svg+xml"));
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

/** The parts of an engineering result. They are dimmed while they are not those of the form. */
export class Report {
  verdict = h("div", { "aria-live": "polite" });
  actions = h("div");
  /** On a phone it keeps the verdict in sight, and leads to the rest. */
  bar = button("", () => (document.querySelector(".at-field, .question") ?? this.verdict).scrollIntoView(), {
    class: "bar",
  });
  #viewer = new Viewer();
  #pictureTabs = h("div");
  #words = h("div");
  #checks = h("div");
  #chosen;

  constructor(client, pictures) {
    Object.assign(this, { client, pictures });
    this.drawing = h(
      "div",
      { class: "stack" },
      card(null, this.#pictureTabs, this.#viewer.node),
      card(null, this.#words),
    );
    this.checks = card(t("sheet.checks"), this.#checks);
    this.drawing.hidden = this.checks.hidden = true;
  }

  set isStale(value) {
    for (const part of [this.verdict, this.actions, this.drawing, this.checks]) {
      part.classList.toggle("stale", value);
      part.inert = value;
    }
    if (value) this.#tell(t("working"));
  }

  #tell(text, status = "") {
    fill(this.bar, text).className = `bar ${status}`;
  }

  /** No verdict stays on the page beside values that were refused. */
  withdraw(words, reason) {
    this.isStale = true;
    this.checks.hidden = true;
    this.verdict.classList.remove("stale");
    for (const part of [this.actions, this.#words, this.#checks]) fill(part);
    fill(this.verdict, h("p", {}, words));
    this.#tell(reason ?? words, reason ? "FAIL" : "");
  }

  async show(envelope, isLatest, ...actions) {
    const [heading, rest] = verdict(envelope);
    noteResult(envelope);
    fill(this.verdict, heading);
    fill(this.actions, actions, downloads(this.client, envelope));
    fill(this.#words, rest);
    fill(this.#checks, checks(envelope));
    this.isStale = this.drawing.hidden = this.checks.hidden = false;
    this.#tell(heading.textContent, envelope.status);
    const names = this.pictures.filter((name) => envelope.artifacts.some((link) => link.name === name));
    const parts = names.map((name) => [t(`picture.${name.split(".")[0]}`), () => this.#draw(envelope, name, isLatest)]);
    // An album takes seconds to draw, so a new result opens on its first picture again.
    const choice = tabs(parts, this.#chosen === "album.svg" ? 0 : Math.max(0, names.indexOf(this.#chosen)));
    fill(this.#pictureTabs, choice);
    await choice.shown;
  }

  async #draw(envelope, name, isLatest) {
    this.#chosen = name;
    this.#viewer.node.classList.add("stale");
    const image = await picture(this.client, envelope, name).catch((error) => {
      this.#pictureTabs.append(h("p", { class: "error" }, error.text));
    });
    if (!image || !isLatest() || this.#chosen !== name) return;
    this.#viewer.show(image);
    this.#viewer.node.classList.remove("stale");
  }
}
