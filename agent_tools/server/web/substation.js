// The substation view: loads, the diagram and the checks; a fix to apply, and a spec to lock.

import { Client } from "./api.js";
import { badge, button, card, debounced, fill, h, row } from "./dom.js";
import { Task, dropZone, field, form, input, numeric, select, valuesOf } from "./forms.js";
import { Loads, chips } from "./loads.js";
import { Report } from "./results.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

const TOOL = "design_substation";
const FROM_A_FILE = ["loads", "transformer_kva", "nameplate", "compensation_kvar", "unchecked"];

export function substation(root) {
  const client = new Client();
  const report = new Report(client, new Viewer());
  const [locking, further] = [row(), row()];
  const task = new Task(root, (error) => {
    report.withdraw();
    drop.ask(error);
  });
  const later = debounced(() => calculate());
  const edited = (isComplete = true) => {
    task.cancel();
    report.isStale = true;
    if (isComplete) later();
  };
  const loads = new Loads(edited);
  const more = {};
  let spec, locked;

  const request = () => ({ ...more, ...valuesOf(settings), loads: loads.value });

  async function show(envelope, isLatest) {
    const { fix, fix_amends: amends } = envelope.result;
    const apply = () => {
      take(fix);
      locking.querySelector("button").focus({ preventScroll: true });
      if (amends?.length) lock();
      else calculate();
    };
    await report.show(
      envelope,
      isLatest,
      fix && row(button(t(amends?.length ? "spec.amend" : "substation.fix"), apply, { class: "primary" })),
    );
  }

  function take(fields) {
    for (const [name, value] of Object.entries(fields)) {
      if (name === "loads") loads.value = value;
      else if (settings.elements[name]) settings.elements[name].value = value ?? "";
      else more[name] = value;
    }
    fill(
      further,
      chips(more, (name) => {
        delete more[name];
        take({});
        calculate();
      }),
    );
  }

  async function call(isLatest) {
    report.isStale = true;
    drop.forget();
    const envelope = await client.call(TOOL, request(), spec);
    // What the form leaves out is filled from the spec, and the form must show that.
    for (const control of spec && isLatest() ? settings.querySelectorAll("[name]") : [])
      control.value ||= locked[control.name] ?? "";
    await show(envelope, isLatest);
  }

  const calculate = () => task.run(call);

  const lock = () =>
    task.run(async (isLatest) => {
      bind(await client.post("/v1/specs", { tool: TOOL, values: request() }));
      await call(isLatest);
    });

  function bind({ id, values } = {}) {
    const hadFocus = locking.contains(document.activeElement);
    [spec, locked] = [id, values];
    const unlock = () => {
      bind();
      calculate();
    };
    fill(
      locking,
      id
        ? [
            button(t("spec.unlock"), unlock),
            badge(t("spec.locked"), "INFO"),
            h("span", { class: "quiet" }, t("spec.try")),
          ]
        : button(t("spec.lock"), lock),
    );
    if (hadFocus) locking.querySelector("button").focus({ preventScroll: true });
  }

  const read = (file, file_options) =>
    task.run(async (isLatest) => {
      report.isStale = true;
      const fields = { ...more, ...valuesOf(settings), file: await client.upload(file), file_options };
      const envelope = await client.call(TOOL, fields, spec);
      const stated = FROM_A_FILE.filter((name) => name in envelope.request);
      if (isLatest()) take(Object.fromEntries(stated.map((name) => [name, envelope.request[name]])));
      await show(envelope, isLatest);
    });

  const choice = (name, options, value) => field(t(`substation.${name}`), select(name, options, value));
  const settings = form(
    calculate,
    { class: "fields", oninput: () => edited() },
    choice(
      "category",
      [
        ["", "—"],
        [1, "I"],
        [2, "II"],
        [3, "III"],
      ],
      2,
    ),
    choice("hv_kv", [[10], [6]]),
    choice("transformers", [["", t("auto")], [1], [2]], 2),
    field(t("substation.transformer_kva"), numeric("transformer_kva", 400, { placeholder: t("auto") })),
    choice("transformer_type", [
      ["", t("auto")],
      ["oil", t("substation.oil")],
      ["dry", t("substation.dry")],
    ]),
  );
  const drop = dropZone(t("substation.drop"), ".csv,.txt,.xlsx,.docx,.pdf", read, [
    field(t("file.unit"), select("unit", [["", "—"], ...["A", "kW", "kVA"].map((unit) => [unit, t(`unit.${unit}`)])])),
    field(t("loads.cos_phi"), numeric("cos_phi")),
    field(t("file.sheet"), numeric("sheet")),
    field(t("file.column"), numeric("column")),
    field(
      t("file.per"),
      select("per", [
        ["", "—"],
        ["unit", t("file.per_unit")],
        ["row", t("file.per_row")],
      ]),
    ),
    field(
      t("file.standby"),
      select("standby", [
        ["", "—"],
        ["count", t("file.count")],
        ["feeder", t("file.feeder")],
        ["skip", t("file.skip")],
      ]),
    ),
    field(
      t("file.decimal_mark"),
      select("decimal_mark", [
        ["", "—"],
        [",", "1,5"],
        [".", "1.5"],
      ]),
    ),
    field(t("file.skip_rows"), input("skip_rows", "", { "data-list": true })),
    field(t("file.keep_rows"), input("keep_rows", "", { "data-list": true })),
  ]);
  const brief = card(t("substation.loads"), loads.node, settings, further, task.message, locking, drop);
  fill(root, h("div", { class: "columns substation" }, brief, report.checks, report.drawing), client.footer);
  take({ loads: [1, 2].map((line) => ({ name: t("substation.example", { line }), count: 1, current_a: 600 })) });
  bind();
  calculate();
}
