// The guard's view: a reply, checked against a result, with its violations underlined.

import { Client } from "./api.js";
import { button, card, debounced, fill, h, row } from "./dom.js";
import { Task, field, input } from "./forms.js";
import { latest, verdict } from "./results.js";
import { t } from "./words.js";

const EXAMPLE = { loads: [{ current_a: 600, count: 2 }], category: 2, transformers: 2, transformer_kva: 400 };

/** Spans count code points, and may overlap. */
function underlined(text, violations) {
  const characters = [...text];
  const parts = [];
  let done = 0;
  violations.forEach(({ span: [start, end], message }, at) => {
    if (end <= start) return;
    parts.push(characters.slice(done, Math.max(done, start)).join(""));
    parts.push(
      h("mark", { title: message }, characters.slice(Math.max(done, start), Math.max(done, end)).join("")),
      h("sup", {}, at + 1),
    );
    done = Math.max(done, end);
  });
  return h("p", { class: "checked" }, parts, characters.slice(done).join(""));
}

export function guard(root) {
  const client = new Client();
  const [outcome, grounds, recent] = [h("div", { "aria-live": "polite" }), h("div"), row()];
  const task = new Task(root, () => fill(outcome));
  const text = h("textarea", { name: "text", rows: 5 }, t("example.guard"));
  const ids = input("results");

  const check = () =>
    task.run(async (isLatest) => {
      const [reply, results] = [text.value, ids.value.split(/[\s,]+/).filter(Boolean)];
      const envelopes = await Promise.all(results.map((id) => client.get(`/v1/results/${encodeURIComponent(id)}`)));
      const { ok, violations } = await client.post("/v1/guard", { text: reply, results });
      if (!isLatest()) return;
      outcome.classList.remove("stale");
      fill(grounds, envelopes.map(verdict));
      const reasons = violations.map((one) =>
        h("li", {}, h("strong", {}, t(`violation.${one.kind}`)), h("div", { class: "quiet" }, one.message)),
      );
      fill(
        outcome,
        h("p", { class: `verdict ${ok ? "PASS" : "FAIL"}` }, t(ok ? "guard.ok" : "guard.refused")),
        underlined(reply, violations),
        h("ol", {}, reasons),
      );
    });

  const cite = (id) => {
    ids.value = id;
    return check();
  };
  const offer = () =>
    fill(
      recent,
      [...latest].map(([tool, { id }]) => button(tool, () => cite(id), { class: "chip" })),
    );
  addEventListener("hashchange", offer);
  offer();
  const later = debounced(check);
  for (const control of [text, ids]) {
    control.addEventListener("input", () => {
      task.cancel();
      outcome.classList.add("stale");
      later();
    });
  }
  const cited = card(t("guard.result"), field(t("guard.ids"), ids), recent, grounds);
  fill(
    root,
    h("div", { class: "columns guard" }, card(null, field(t("guard.reply"), text), task.message, outcome), cited),
    client.footer,
  );
  task.run(async () => cite((await client.call("design_substation", EXAMPLE)).id));
}
