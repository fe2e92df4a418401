// A chat's messages: a read-back as a table, and each result with its picture and its files.

import { badge, button, fill, h, row } from "./dom.js";
import { downloads, noteResult, picture } from "./results.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

export const ownMessage = ({ text, files }, names = {}) =>
  h(
    "div",
    { class: "message own" },
    h("p", {}, text),
    files.map((id) => h("code", {}, names[id] ?? t("chat.file"))),
  );

/** Code lists what it has read as lines that start with a dash. */
function blocksOf(text) {
  const cells = (line) =>
    line
      .slice(2)
      .match(/^(.*?)(?:\s?: (.*))?$/)
      .slice(1)
      .filter(Boolean);
  const rowOf = (own) =>
    h(
      "tr",
      {},
      own.map((cell) => h("td", { colspan: own.length === 1 && 2 }, cell)),
    );
  return text.split(/((?:^- .*\n?)+)/m).map((block, at) => {
    if (at % 2) return h("table", { class: "read-back" }, block.trim().split("\n").map(cells).map(rowOf));
    return block.trim() && h("p", {}, block.trim());
  });
}

async function enlarge(client, envelope) {
  const viewer = new Viewer();
  const dialog = h("dialog", { class: "enlarged", "aria-label": t("viewer.enlarge") }, viewer.node);
  dialog.append(row(button(t("close"), () => dialog.close())));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  viewer.show(await picture(client, envelope));
}

async function resultOf(client, agent, id) {
  const envelope = await client.get(`/v1/results/${id}`);
  noteResult(envelope);
  // An analysis draws the best move, which an agent that gives hints is keeping back.
  if (agent.tools.includes("give_hint") && envelope.tool === "analyze_move") return null;
  const image = await picture(client, envelope);
  const shown =
    image && button(image, () => enlarge(client, envelope), { class: "picture", title: t("viewer.enlarge") });
  return h(
    "div",
    { class: "result" },
    envelope.result.checks && row(badge(envelope.status)),
    shown,
    downloads(client, envelope),
  );
}

/** With `onAnswer`, its suggestions are buttons. The node's `drawn` settles when its pictures are there. */
export function replyOf(client, agent, reply, onAnswer) {
  const results = h("div");
  const suggest = (answer, at) => button(answer, () => onAnswer(answer), { class: at ? "" : "primary" });
  const node = h(
    "div",
    { class: "message" },
    badge(t(`chat.${reply.source}`), "INFO"),
    reply.model_failure && h("p", { class: "quiet failure" }, t(`failure.${reply.model_failure.kind}`)),
    !reply.text.includes(reply.understood) && h("p", { class: "quiet" }, reply.understood),
    reply.source === "code" ? blocksOf(reply.text) : h("p", {}, reply.text),
    onAnswer && h("div", { class: "row suggestions" }, reply.suggestions.map(suggest)),
    results,
  );
  const each = (id) => resultOf(client, agent, id).catch((error) => h("p", { class: "error" }, error.text));
  node.drawn = Promise.all(reply.results.map(each)).then((parts) => fill(results, parts));
  return node;
}
