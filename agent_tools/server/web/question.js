// A question about a file: the table or the layers as the server saw them, with controls for the answers.

import { button, h, row, table } from "./dom.js";
import { Editor } from "./editor.js";
import { select } from "./forms.js";
import { fieldOf } from "./requests.js";
import { number, t } from "./words.js";

const IN_THE_TABLE = ["columns", "skip_rows", "keep_rows"];

const without = (items = [], value) => items.filter((own) => `${own}` !== `${value}`);

function columnChoice(form, options, { column, title, label }) {
  const others = () => (options.columns ?? []).filter((own) => own.column !== column);
  const oninput = ({ target }) =>
    (options.columns = [...others(), ...(target.value ? [{ column, holds: target.value }] : [])]);
  const choices = [["", label], ...fieldOf(fieldOf(form, "columns"), "holds").choices];
  const stated = options.columns?.find((own) => own.column === column)?.holds;
  return [h("div", {}, title), select(null, choices, stated, { oninput, "aria-label": t("file.column", { column }) })];
}

function rowChoice(options, { row: own, left_out: why }) {
  const oninput = ({ target }) => {
    for (const name of ["skip_rows", "keep_rows"])
      options[name] = [...without(options[name], own), ...(target.value === name ? [own] : [])];
  };
  const choices = [["", why || "—"], ...["keep_rows", "skip_rows"].map((name) => [name, t(`file.${name}`)])];
  const stated = ["skip_rows", "keep_rows"].find((name) => options[name]?.includes(own));
  return select(null, choices, stated, { oninput, "aria-label": t("file.row", { row: own }) });
}

function seenTable(form, options, { columns, rows = [] }) {
  const lines = rows.map((own) => [own.row, ...own.cells, rowChoice(options, own)]);
  const node = table(["", ...columns.map((own) => columnChoice(form, options, own)), ""], lines, { class: "seen" });
  node
    .querySelectorAll("tbody tr")
    .forEach((line, at) => line.classList.toggle("asked", Boolean(rows[at].is_in_question)));
  return node;
}

function seenLayers(options, layers) {
  const lines = layers.map(({ name, rooms, area_m2: area }) => {
    const oninput = ({ target }) =>
      (options.layers = [...without(options.layers, name), ...(target.checked ? [name] : [])]);
    const box = h("input", { type: "checkbox", checked: options.layers?.includes(name), oninput });
    return [h("label", { class: "check" }, box, name), rooms, number(area)];
  });
  return table([t("file.layer"), t("file.rooms"), t("building.total_area_m2")], lines, { class: "seen" });
}

/** The answers go into `options`. */
export function questionOf(form, options, error, onAnswer) {
  const { seen = {} } = error;
  const editor = new Editor(
    form,
    () => options,
    () => {},
  );
  const named = [
    ...(seen.options ?? []),
    error.field?.split(".")[1],
    ...(error.field === "file_options" ? ["unit"] : []),
  ];
  if (named.includes("unit")) named.push("cos_phi");
  const drawn = seen.columns ? IN_THE_TABLE : [];
  const asked = form.fields.map(({ name }) => name).filter((name) => named.includes(name) && !drawn.includes(name));
  const shown = asked.filter((name) => name !== "layers" || !seen.layers);
  // The last line tells the table in words, and here it is drawn.
  const lines = error.text.split("\n").slice(0, seen.columns ? -1 : undefined);
  return h(
    "div",
    { class: "question" },
    h(
      "div",
      { role: "alert" },
      lines.map((line) => h("p", {}, line)),
    ),
    seen.columns && seenTable(form, options, seen),
    seen.layers && seenLayers(options, seen.layers),
    editor.fields(shown),
    editor.others(t("file.more"), [...shown, ...drawn]),
    row(button(t("file.again"), onAnswer, { class: "primary" })),
  );
}
