// The guard's view: a reply, checked against a result, with each sentence in the colour of its standing.

import { Client } from "./api.js";
import { card, debounced, fill, h, row } from "./dom.js";
import { earlierResults } from "./earlier.js";
import { Task, field, input, select } from "./forms.js";
import { lastResult, verdict } from "./results.js";
import { lang, t } from "./words.js";

const EXAMPLE = { loads: [{ current_a: 600, count: 2 }], category: 2, transformers: 2, transformer_kva: 400 };
const STANDINGS = ["statement", "verified", "courtesy", "unverified", "false"];

/** Spans count code points, and those of violations may overlap. */
function coloured(text, { sentences, violations }) {
  const characters = [...text];
  const covers = ({ span: [start, end] }, at) => start <= at && at < end;
  const edges = [0, characters.length, ...[...sentences, ...violations].flatMap(({ span }) => span)];
  const cuts = [...new Set(edges)].sort((one, other) => one - other);
  const pieces = cuts.slice(0, -1).map((start, at) => {
    const words = characters.slice(start, cuts[at + 1]).join("");
    const status = sentences.find((own) => covers(own, start))?.status;
    const piece = violations.some((own) => covers(own, start)) ? h("mark", {}, words) : words;
    return status ? h("span", { class: `standing ${status}`, title: t(`standing.${status}`) }, piece) : piece;
  });
  return h("p", { class: "checked" }, pieces);
}

function outcomeOf(text, mode, ruling) {
  const { ok, violations, safe_text: safe } = ruling;
  // The server's explanations are for a model, and only in English.
  const reason = ({ kind, found, message }) =>
    h(
      "li",
      {},
      h("strong", {}, t(`violation.${kind}`)),
      found && ` — ${found}`,
      lang === "en" && h("div", { class: "quiet" }, message),
    );
  return [
    h("p", { class: `verdict ${ok ? "PASS" : "FAIL"}` }, t(ok ? "guard.ok" : "guard.refused")),
    coloured(text, ruling),
    row(STANDINGS.map((status) => h("span", { class: `quiet legend ${status}` }, t(`standing.${status}`)))),
    h("ol", {}, violations.map(reason)),
    (mode === "strict" || !ok) && [h("h2", {}, t("guard.safe")), h("p", { class: "safe" }, safe)],
  ];
}

export async function guard(root, saved, address) {
  const client = new Client();
  const state = saved ?? { text: "", results: "", mode: "lenient" };
  // An address names its own result. Otherwise the view follows the person's work, until they choose one.
  if (!location.hash.includes("/") && lastResult() && lastResult() !== state.followed)
    state.results = state.followed = lastResult();
  if (!state.results && !saved) {
    const [newest] = (await client.get("/v1/results?limit=1")).results;
    state.results = (newest ?? (await client.call("design_substation", EXAMPLE))).id;
    state.text = newest ? "" : t("example.guard");
  }
  const [outcome, resultTexts] = [h("div", { "aria-live": "polite" }), h("div")];
  const task = new Task(root, () => void fill(outcome));

  const check = () =>
    task.run(async (isLatest) => {
      const { text, mode } = state;
      const results = state.results.split(/[\s,]+/).filter(Boolean);
      const envelopes = await Promise.all(results.map((id) => client.get(`/v1/results/${encodeURIComponent(id)}`)));
      const ruling = text.trim() && (await client.post("/v1/guard", { text, results, mode }));
      if (!isLatest()) return;
      fill(resultTexts, envelopes.map(verdict));
      fill(outcome, ruling ? outcomeOf(text, mode, ruling) : h("p", { class: "quiet" }, t("guard.invite")));
      outcome.classList.remove("stale");
    });
  const later = debounced(check);

  function set(name, value) {
    state[name] = value;
    address.save(state);
    task.cancel();
    outcome.classList.add("stale");
    later();
  }

  const oninput = ({ target }) => set(target.name, target.value);
  const ids = input("results", state.results, { oninput });
  const modes = ["lenient", "strict"].map((mode) => [mode, t(`guard.${mode}`)]);
  const reply = card(
    null,
    field(t("guard.reply"), h("textarea", { name: "text", rows: 5, oninput }, state.text)),
    field(t("guard.mode"), select("mode", modes, state.mode, { oninput })),
    task.message,
    outcome,
  );
  const list = earlierResults(client, "", (id) => set("results", (ids.value = id)));
  const cited = card(t("guard.result"), resultTexts, field(t("guard.ids"), ids), list);
  fill(root, h("div", { class: "columns guard" }, reply, cited), client.footer);
  address.save(state);
  await check();
}
