// The building view: a brief, its plan with rooms to click, and the runners-up.

import { Refusal } from "./api.js";
import { Design } from "./design.js";
import { button, card, fill, h, row } from "./dom.js";
import { field, form, numeric, textOf } from "./forms.js";
import { areaOf, storeysOf } from "./plan.js";
import { plotOf } from "./plot.js";
import { figures } from "./results.js";
import { formOf, lang, number, t } from "./words.js";

const MAIN = ["type", "people", "per_room", "storeys", "shape", "city", "ensuite", "bunks"];
const OF_A_SCHEME = ["storeys", "shape", "corridor", "outer_stair", "module"];

function money({ total, currency, unpriced }) {
  const sum = `${total.toLocaleString(lang, { maximumFractionDigits: 0 })} ${currency}`;
  return unpriced.length ? t("building.price_partly", { sum, count: unpriced.length }) : sum;
}

const planOf = (client, { artifacts }) => client.get(artifacts.find(({ name }) => name === "plan.json").url);

/** An edit names its room by its number in the layout without edits. `state.kinds` keeps what each such room first was. */
function noteKinds(state, edits, { rooms }) {
  const numbers = edits.flatMap((edit) => [edit.room, edit.with, edit.to]);
  const kinds = [...rooms.map(({ id, kind }) => [id, kind]), ...Object.entries(state.kinds ?? {})];
  state.kinds = Object.fromEntries(kinds.filter(([id]) => numbers.includes(id)));
}

function roomEditor(design, plan) {
  const panel = h("div", { class: "panel", "aria-live": "polite" }, h("p", { class: "quiet" }, t("rooms.help")));
  const edits = () => design.state.request.edits ?? [];
  const add = (edit) => {
    noteKinds(design.state, [...edits(), edit], plan);
    design.change({ edits: [...edits(), edit] });
  };
  let swapping;

  function choose(room) {
    if (swapping && swapping !== room) return add({ op: "swap", room: swapping.id, with: room.id });
    for (const shape of node.querySelectorAll(".room"))
      shape.classList.toggle("chosen", shape.dataset.room === room.id);
    const area = numeric(null, areaOf(room));
    const resize = () => add({ op: "resize", room: room.id, area_m2: textOf(area) });
    const swap = () => {
      swapping = room;
      fill(panel, h("p", {}, t("rooms.swap_with", { room: `${room.id} ${room.name}` })));
    };
    fill(
      panel,
      h("strong", {}, `${room.id} ${room.name}`),
      form(resize, { class: "fields" }, field(t("building.total_area_m2"), area)),
      h("p", { class: "quiet" }, t("rooms.rounding")),
      row(
        button(t("rooms.resize"), resize),
        button(t("rooms.swap"), swap),
        button(t("remove"), () => add({ op: "remove", room: room.id })),
      ),
    ).scrollIntoView({ block: "nearest" });
  }

  const node = h("div", {}, storeysOf(plan, { onChoose: choose }), panel);
  return node;
}

/** Another brief numbers its rooms anew, and an edit must not pass to another kind of room unseen. */
async function checkEdits({ client, form: { name }, state, address }, isLatest) {
  const { edits = [], ...brief } = state.request;
  const plan = edits.length ? await planOf(client, await client.lookUp(name, brief)) : { rooms: [] };
  if (!isLatest()) return;
  noteKinds(state, edits, plan);
  address.save(state);
  const other = plan.rooms.find(({ id, kind }) => id in state.kinds && state.kinds[id] !== kind);
  if (other) throw new Refusal({ text: t("rooms.renumbered", { number: other.id, name: other.name }) });
}

/** Each runner-up is laid out by asking for its scheme. If that gives another building, it has no picture. */
async function schemes(design, envelope, plan) {
  const { result } = envelope;
  const widthMm = 1000 * Math.max(...[result, ...result.alternatives].map((own) => own.length_m));
  const shown = (own, drawn, action) =>
    h(
      "figure",
      {},
      h("div", {}, drawn && storeysOf(drawn, { widthMm })),
      h(
        "figcaption",
        {},
        h("p", {}, own.scheme),
        h(
          "p",
          {},
          h(
            "strong",
            {},
            t("schemes.size", { blocks: own.module_count, length: number(own.length_m), width: number(own.width_m) }),
          ),
        ),
        own.price && h("p", {}, h("strong", {}, money(own.price))),
        action,
      ),
    );
  const runnerUp = async (own) => {
    const fields = Object.fromEntries(OF_A_SCHEME.filter((name) => own[name] != null).map((name) => [name, own[name]]));
    const laid = await design.client.lookUp(envelope.tool, { ...envelope.request, ...fields }).catch(() => null);
    const isSame = laid && ["module_count", "length_m", "width_m"].every((name) => laid.result[name] === own[name]);
    const take = button(t("schemes.take"), () => design.change(fields), { class: "small" });
    return isSame ? shown(own, await planOf(design.client, laid), take) : shown(own);
  };
  const others = await Promise.all(result.alternatives.map(runnerUp));
  return h("div", { class: "schemes" }, shown(result, plan, h("p", { class: "quiet" }, t("schemes.chosen"))), others);
}

export async function building(root, state, address) {
  const [rooms, runnersUp, undoing] = [h("div"), h("div"), h("div")];
  const undo = () => design.change({ edits: design.state.request.edits.slice(0, -1) });

  /** Until the new plan is drawn, a click on the old one would name a room or a scheme that may be gone. */
  async function showPlan(envelope, isLatest) {
    rooms.inert = runnersUp.inert = true;
    const plan = await planOf(design.client, envelope);
    if (!isLatest()) return;
    fill(rooms, card(t("rooms.title"), roomEditor(design, plan)));
    fill(runnersUp);
    rooms.inert = runnersUp.inert = false;
    const compared = envelope.result.alternatives.length > 0 && (await schemes(design, envelope, plan));
    if (isLatest() && compared) fill(runnersUp, card(t("schemes.title"), compared));
  }

  const design = new Design(root, await formOf("design_building"), state ?? { request: { people: 42 } }, address, {
    title: t("building.brief"),
    drop: { label: t("building.catalogue"), accept: ".yaml,.yml,.xlsx,.json", gives: ["catalogue"] },
    check: (isLatest) => checkEdits(design, isLatest),
    fields: (editor) => {
      const count = editor.request().edits?.length;
      fill(undoing, count > 0 && row(button(t("rooms.undo", { count }), undo, { class: "small" })));
      return [editor.fields(MAIN), undoing, plotOf(editor), editor.others(t("more_options"), [...MAIN, "plot"])];
    },
    pictures: ["plan.svg", "album.svg", "view.png"],
    extras: ({ result }) =>
      figures([
        ...["module_count", "bedrooms", "total_area_m2"].map((name) => [t(`building.${name}`), result[name]]),
        ...(result.price ? [[t("building.price"), money(result.price)]] : []),
      ]),
    onResult: (envelope, isLatest) =>
      showPlan(envelope, isLatest).catch(() => [rooms, runnersUp].map((part) => fill(part))),
  });
  design.report.drawing.firstChild.after(rooms, runnersUp);
  await design.refresh();
}
