// The chat view: any profile, with each reply's results and who worded it.

import { Client } from "./api.js";
import { badge, button, card, fill, h, row } from "./dom.js";
import { Task, dropZone, field, select } from "./forms.js";
import { downloads, latest, picture } from "./results.js";
import { t } from "./words.js";

const WITH_EXAMPLES = ["architect", "coach", "family", "power", "tutor"];

export async function chat(root) {
  const client = new Client();
  const task = new Task(root);
  const log = h("div", { class: "log", role: "log" });
  const text = h("textarea", { name: "text", rows: 2 });
  const [attaching, choosing] = [h("div"), h("div", { class: "fields" })];
  const sender = button(t("chat.send"), send, { class: "primary" });
  let profile, conversation, attached;
  let agents = [];

  async function list() {
    ({ agents } = await client.get("/v1/agents"));
    const names = agents.map((agent) => [
      agent.name,
      [agent.name, agent.error ?? agent.description].filter(Boolean).join(": "),
    ]);
    const choice = select("profile", names, null, { onchange: ({ target }) => start(target.value) });
    fill(choosing, field(t("chat.profile"), choice, { class: "wide" }));
    profile = choice.value;
  }

  function detach() {
    attached = null;
    fill(
      attaching,
      dropZone(t("chat.attach"), null, (file) => (attached = file)),
    );
  }

  function start(name) {
    [profile, conversation] = [name, null];
    text.value = WITH_EXAMPLES.includes(name) ? t(`example.${name}`) : "";
    fill(log);
    detach();
  }

  async function resultOf(id, mayShow) {
    const envelope = await client.get(`/v1/results/${id}`);
    latest.set(envelope.tool, envelope);
    const heading = row(h("code", {}, envelope.tool), envelope.result.checks && badge(envelope.status));
    return h(
      "div",
      { class: "result" },
      heading,
      mayShow(envelope) && [await picture(client, envelope), downloads(client, envelope)],
    );
  }

  function send() {
    if (sender.disabled) return;
    task.run(async () => {
      sender.disabled = choosing.inert = true;
      try {
        if (!agents.length) await list();
        const files = attached ? [await client.upload(attached)] : [];
        const reply = await client.post(`/v1/agents/${encodeURIComponent(profile)}/messages`, {
          text: text.value,
          conversation,
          files,
        });
        const summary = !reply.text.includes(reply.understood) && h("p", { class: "quiet" }, reply.understood);
        const theirs = h(
          "div",
          { class: "message" },
          badge(t(`chat.${reply.source}`), "INFO"),
          summary,
          h("p", {}, reply.text),
        );
        log.append(
          h("div", { class: "message own" }, h("p", {}, text.value), attached && h("code", {}, attached.name)),
          theirs,
        );
        [conversation, text.value] = [reply.conversation, ""];
        detach();
        // An analysis draws the best move, which an agent that gives hints is keeping back.
        const keepsAnswers = agents.find((agent) => agent.name === profile).tools.includes("give_hint");
        theirs.append(
          ...(await Promise.all(
            reply.results.map((id) => resultOf(id, ({ tool }) => !keepsAnswers || tool !== "analyze_move")),
          )),
        );
        theirs.previousSibling.scrollIntoView({ block: "nearest" });
      } finally {
        sender.disabled = choosing.inert = false;
      }
    });
  }

  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  });
  const actions = row(
    sender,
    button(t("chat.new"), () => sender.disabled || start(profile)),
  );
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      card(null, choosing, log, field(t("chat.message"), text), task.message, actions, attaching),
    ),
    client.footer,
  );
  await task.run(async () => {
    await list();
    start(profile);
  });
}
