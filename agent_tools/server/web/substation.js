// The substation view.

import { Design } from "./design.js";
import { loadsOf } from "./loads.js";
import { formOf, t } from "./words.js";

const MAIN = ["category", "hv_kv", "transformers", "transformer_kva", "transformer_type"];

const example = () => ({
  request: {
    loads: [1, 2].map((line) => ({ name: t("substation.example", { line }), current_a: 600 })),
    category: 2,
    transformer_kva: 400,
  },
  example: ["loads", "category", "transformer_kva"],
  chosen: ["transformer_kva"],
});

export async function substation(root, state, address) {
  const design = new Design(root, await formOf("design_substation"), state ?? example(), address, {
    title: t("substation.loads"),
    drop: { label: t("substation.drop"), accept: ".csv,.txt,.xlsx,.xls,.ods,.docx,.pdf,.json", gives: ["loads"] },
    fields: (editor) => [loadsOf(editor), editor.fields(MAIN), editor.others(t("more_options"), ["loads", ...MAIN])],
    pictures: ["diagram.svg", "curves.svg"],
  });
  await design.refresh();
}
