// The audit view: a drawing, a model or a room schedule, checked against the norms.

import { Design } from "./design.js";
import { h } from "./dom.js";
import { figures } from "./results.js";
import { formOf, t } from "./words.js";

const MAIN = ["type", "per_room", "city", "rooms"];
const OF_A_PLAN = ["rooms", "modules", "doors", "windows", "furniture", "stairs", "fire_walls", "porches"];

export async function audit(root, state, address) {
  const design = new Design(root, await formOf("audit_plan"), state ?? { request: {} }, address, {
    title: t("building.audit"),
    drop: {
      label: t("building.drop"),
      accept: ".dxf,.ifc,.ifczip,.csv,.xlsx,.xls,.ods,.docx,.pdf,.json",
      gives: OF_A_PLAN,
    },
    fields: (editor) => [
      editor.fields(MAIN),
      h("p", { class: "quiet" }, t("audit.per_room")),
      editor.others(t("more_options"), MAIN),
    ],
    isOfADrawing: true,
    pictures: ["plan.svg", "album.svg"],
    extras: ({ result }) => figures([[t("building.total_area_m2"), result.total_area_m2]]),
  });
  await design.refresh();
}
