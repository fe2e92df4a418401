// The chat view. Each agent keeps its own conversation, its draft and a message that has no answer yet.

import { Client } from "./api.js";
import { button, card, fill, h, row } from "./dom.js";
import { earlier } from "./earlier.js";
import { Task, dropZone, field, select } from "./forms.js";
import { ownMessage, replyOf } from "./messages.js";
import { lang, t } from "./words.js";

const WITH_EXAMPLES = ["architect", "coach", "family", "power", "tutor"];
const BUNDLED = [...WITH_EXAMPLES, "progress", "reviewer"];

/** A profile describes itself in one language, which for the bundled ones is English. */
const descriptionOf = ({ name, description }) =>
  lang !== "en" && BUNDLED.includes(name) ? t(`agent.${name}`) : description;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function chat(root, saved, address) {
  const client = new Client();
  const { agents } = await client.get("/v1/agents");
  const state = saved ?? { chats: {} };
  const agent = () => agents.find(({ name }) => name === state.profile);
  if (!agent()) state.profile = agents[0]?.name;
  const own = () => (state.chats[state.profile] ??= fresh());
  const fresh = () => ({
    draft: WITH_EXAMPLES.includes(state.profile) ? t(`example.${state.profile}`) : "",
    attached: [],
  });
  const path = () => `/v1/agents/${encodeURIComponent(state.profile)}`;
  const save = (saving) => address.save(state, saving);

  const [log, waiting, attached] = [h("div", { class: "log", role: "log" }), h("div", { class: "log" }), row()];
  const task = new Task(root, () => void showWaiting(false));
  const uploading = new Task(root);
  const text = h("textarea", { name: "text", rows: 2 });
  const sender = button(t("chat.send"), () => send(), { class: "primary" });
  let stopper, opening;

  function showAttached() {
    const remove = (file) => {
      own().attached = own().attached.filter((each) => each !== file);
      save();
      showAttached();
    };
    const chip = (file) => button(`${file.name} ×`, () => remove(file), { class: "chip", title: t("remove") });
    fill(attached, own().attached.map(chip));
  }

  const attach = (file) =>
    uploading.run(async () => {
      const chat = own();
      const id = await client.upload(file);
      chat.attached.push({ id, name: file.name });
      (state.names ??= {})[id] = file.name;
      save();
      showAttached();
    });

  function showWaiting(isSending) {
    const { unanswered } = own();
    const takeBack = () => {
      Object.assign(own(), { draft: [unanswered.text, own().draft].join("\n").trim(), unanswered: null });
      own().attached.push(...unanswered.files.map((id) => ({ id, name: state.names[id] })));
      open();
    };
    const actions = isSending
      ? button(t("chat.stop"), () => stopper.abort(), { class: "small" })
      : [
          button(t("chat.retry"), deliver, { class: "primary small" }),
          button(t("chat.edit"), takeBack, { class: "small" }),
        ];
    fill(waiting, unanswered && [ownMessage(unanswered, state.names), row(actions)]);
    sender.disabled = Boolean(unanswered);
  }

  async function showTurn(turn, isLast) {
    for (const old of log.querySelectorAll(".suggestions")) old.remove();
    const message = ownMessage(turn, state.names);
    const reply = replyOf(client, agent(), turn.reply, isLast && ((answer) => send(answer)));
    log.append(message, reply);
    if (!isLast) return;
    message.scrollIntoView({ block: "start" });
    await reply.drawn;
    message.scrollIntoView({ block: "start" });
  }

  /** A message keeps its id, so one that is sent again counts once. It waits for the earlier turns to be shown. */
  async function deliver() {
    const chat = own();
    await opening;
    if (chat !== own() || !chat.unanswered) return;
    task.run(async (isLatest) => {
      const { unanswered, conversation } = chat;
      stopper = new AbortController();
      showWaiting(true);
      const reply = await client.post(
        `${path()}/messages`,
        { ...unanswered, conversation },
        { signal: stopper.signal },
      );
      Object.assign(chat, { conversation: reply.conversation, unanswered: null });
      save();
      if (!isLatest()) return;
      showWaiting(false);
      await showTurn({ ...unanswered, reply }, true);
    });
  }

  /** A suggestion leaves what is being typed alone. */
  function send(suggestion) {
    const chat = own();
    if (chat.unanswered || !(suggestion || chat.draft.trim() || chat.attached.length)) return;
    const files = suggestion ? [] : chat.attached.map(({ id }) => id);
    chat.unanswered = { text: suggestion ?? chat.draft, files, message_id: newId() };
    if (!suggestion) Object.assign(chat, { draft: (text.value = ""), attached: [] });
    save();
    showAttached();
    deliver();
  }

  function open(saving) {
    save(saving);
    text.value = own().draft;
    fill(log);
    showAttached();
    showWaiting(false);
    list.open = false;
    opening = task.run(async (isLatest) => {
      const { conversation } = own();
      const { turns = [] } = conversation
        ? await client.get(`${path()}/conversations/${encodeURIComponent(conversation)}`)
        : {};
      if (isLatest()) await Promise.all(turns.map((turn, at) => showTurn(turn, at === turns.length - 1)));
    });
  }

  function begin(conversation) {
    state.chats[state.profile] = { ...fresh(), ...(conversation && { conversation, draft: "" }) };
    open({ isNew: true });
  }

  text.addEventListener("input", () => {
    own().draft = text.value;
    save();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  });
  const names = agents.map((each) => [
    each.name,
    [each.name, each.error ?? descriptionOf(each)].filter(Boolean).join(": "),
  ]);
  const choose = ({ target }) => {
    state.profile = target.value;
    open();
  };
  const list = earlier(client, () => `${path()}/conversations`, "conversations", begin);
  const talk = card(
    null,
    field(t("chat.profile"), select("profile", names, state.profile, { onchange: choose })),
    list,
    log,
    waiting,
    task.message,
    field(t("chat.message"), text),
    attached,
    uploading.message,
    row(
      sender,
      button(t("chat.new"), () => begin()),
    ),
    dropZone(t("chat.attach"), null, attach, true),
  );
  fill(root, h("div", { class: "narrow" }, talk), client.footer);
  open();
}
