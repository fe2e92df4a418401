// The building view: a brief as a form with its plan, or the audit of a dropped drawing.

import { Client } from "./api.js";
import { card, debounced, fill, h } from "./dom.js";
import { Task, checkbox, dropZone, field, form, input, numeric, select, valuesOf } from "./forms.js";
import { Report, figures } from "./results.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

export function building(root) {
  const client = new Client();
  const report = new Report(client, new Viewer());
  const number = (name, value, placeholder) =>
    field(t(`building.${name.replace(".", "_")}`), numeric(name, value, { placeholder }));
  const choice = (name, values, attributes) => {
    const options = values.map((value) => [value, t(value ? `building.${name}_${value}` : "auto")]);
    return field(t(`building.${name}`), select(name, options), attributes);
  };
  const task = new Task(root, (error) => {
    report.withdraw();
    drop.ask(error);
  });

  const design = () =>
    task.run(async (isLatest) => {
      report.isStale = true;
      drop.forget();
      const envelope = await client.call("design_building", valuesOf(brief));
      const shown = ["module_count", "bedrooms", "total_area_m2"].map((name) => [
        t(`building.${name}`),
        envelope.result[name],
      ]);
      await report.show(envelope, isLatest, figures(shown));
    });

  const audit = (file, { per_room, ...file_options }) =>
    task.run(async (isLatest) => {
      report.isStale = true;
      const envelope = await client.call("audit_plan", { file: await client.upload(file), file_options, per_room });
      await report.show(envelope, isLatest, figures([[t("building.total_area_m2"), envelope.result.total_area_m2]]));
      if (envelope.status === "INFO") drop.ask({ code: "needs_input", field: "per_room" });
    });

  const later = debounced(design);

  function edited() {
    task.cancel();
    report.isStale = true;
    later();
  }

  const brief = form(
    design,
    { class: "fields", oninput: edited },
    choice("type", ["dormitory", "office", "welfare", "canteen", "medical"], { class: "wide" }),
    number("people", 42),
    number("per_room", 3),
    field(t("building.storeys"), select("storeys", [["", t("auto")], [1], [2], [3]]), { class: "wide" }),
    choice("shape", ["", "straight", "l", "u"], { class: "wide" }),
    field(t("building.city"), input("city", ""), { class: "wide" }),
    number("module.length_mm", "", 6000),
    number("module.width_mm", "", 2400),
    number("plot.length_m"),
    number("plot.width_m"),
    checkbox(t("building.ensuite"), "ensuite"),
    checkbox(t("building.bunks"), "bunks"),
    checkbox(t("building.separate_sanitary"), "separate_sanitary"),
  );
  const drop = dropZone(t("building.drop"), ".dxf,.ifc,.ifczip,.csv,.xlsx,.json", audit, [
    field(
      t("file.unit"),
      select("unit", [["", "—"], ...["mm", "cm", "m", "in", "ft"].map((unit) => [unit, t(`unit.${unit}`)])]),
    ),
    field(t("file.sheet"), numeric("sheet")),
    field(t("file.layers"), input("layers", "", { "data-list": true })),
    number("per_room"),
  ]);
  const side = h(
    "div",
    { class: "stack" },
    card(t("building.brief"), brief),
    card(t("building.audit"), drop),
    task.message,
  );
  fill(root, h("div", { class: "columns building" }, side, report.drawing, report.checks), client.footer);
  design();
}
