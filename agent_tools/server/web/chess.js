// The chess view: moves with their verdicts, hints, sparring, and the review of a PGN.

import { Client } from "./api.js";
import { Board } from "./board.js";
import { badge, button, card, fill, h, row } from "./dom.js";
import { Task, dropZone, field, form, input, numeric, select } from "./forms.js";
import { downloads, figures, picture, verdict } from "./results.js";
import { number, t } from "./words.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EXAMPLE = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
const LAST_HINT = 3;

export function chess(root) {
  const client = new Client();
  const [said, hinted, reviewed] = [h("div", { "aria-live": "polite" }), h("div", { "aria-live": "polite" }), h("div")];
  const board = new Board((uci) => move(uci));
  const typed = input("move", "", { placeholder: "e4", autocapitalize: "off" });
  const position = input("fen");
  const levels = [1, 2, 3, 4, 5, 6, 7, 8].map((level) => [level, t("chess.level", { level })]);
  const partner = select("level", [["", t("chess.nobody")], ...levels]);
  const playing = h("div", { class: "stack" });
  const task = new Task(playing);
  let game, moving;

  const current = () => game.plies.at(-1)?.fen ?? game.fen;
  const request = () => ({ fen: game.fen, moves: game.plies.map((ply) => ply.uci) });

  function draw(arrows) {
    game.hints = 0;
    position.value = current();
    fill(hinted);
    board.show(current(), arrows);
  }

  function setUp(fen) {
    game = { fen, plies: [], seed: Math.floor(Math.random() * 1e6) };
    fill(said, h("p", { class: "quiet" }, t("chess.invite")));
    draw();
  }

  async function judge(text, isLatest) {
    const envelope = await client.call("analyze_move", { ...request(), move: text });
    if (!isLatest()) return false;
    const { played_move: played, best_move: best, reply, verdict: judged, fen_after: fen, outcome } = envelope.result;
    const isSlip = !["best", "good"].includes(judged.label);
    game.plies.push({ uci: played.uci, fen });
    typed.value = "";
    draw(
      [
        [best.uci, "best"],
        judged.label !== "best" && [played.uci, "played"],
        isSlip && reply && [reply.uci, "reply"],
      ].filter(Boolean),
    );
    const chances = h("meter", { min: 0, max: 100, value: judged.win_after_pct, "aria-label": t("chess.chances") });
    fill(said, row(badge(t(`label.${judged.label}`), judged.label), chances), verdict(envelope));
    return !outcome;
  }

  async function answer(isLatest) {
    const envelope = await client.call("play_move", { ...request(), level: partner.value || null, seed: game.seed });
    if (!isLatest()) return;
    game.plies.push({ uci: envelope.result.move.uci, fen: envelope.result.fen_after, isPartners: true });
    draw([[envelope.result.move.uci, "played"]]);
    said.append(h("p", { class: "partner" }, envelope.text));
  }

  const move = (text) =>
    (moving = task.run(async (isLatest) => (await judge(text, isLatest)) && partner.value && answer(isLatest)));

  // It waits for the partner's reply, so that it is about the position which the child will see.
  const hint = async () => {
    await moving;
    task.run(async (isLatest) => {
      const envelope = await client.call("give_hint", { ...request(), step: Math.min(LAST_HINT, game.hints + 1) });
      if (!isLatest() || game.hints === LAST_HINT) return;
      game.hints += 1;
      hinted.append(h("p", { class: "hint" }, envelope.text));
    });
  };

  const back = () =>
    task.run(() => {
      if (game.plies.pop()?.isPartners) game.plies.pop();
      fill(said);
      draw();
    });

  // The server reads the FEN, so that an impossible position is refused at once.
  const load = () =>
    task.run(async (isLatest) => {
      const fen = position.value.trim();
      const envelope = await client.call("play_move", { fen, level: 1 });
      if (isLatest()) setUp(envelope.request.fen ?? START);
    });

  const revisit = (fen, uci) =>
    task.run((isLatest) => {
      setUp(fen);
      board.node.scrollIntoView({ block: "nearest" });
      return judge(uci, isLatest);
    });

  const reviewing = h("div");
  const drop = dropZone(t("chess.drop"), ".pgn,.txt", review, [field(t("chess.game"), numeric("game"))]);
  const reviewTask = new Task(reviewing, (error) => drop.ask(error));

  function review(file, answers) {
    reviewTask.run(async (isLatest) => {
      fill(reviewed);
      const envelope = await client.call("review_game", { file: await client.upload(file), ...answers });
      const [graph, plies] = await Promise.all([picture(client, envelope), client.get(envelope.artifacts[0].url)]);
      if (!isLatest()) return;
      const { white, black, key_moments: moments } = envelope.result;
      const sides = [
        ["w", white],
        ["b", black],
      ].filter(([, play]) => play.accuracy_pct !== null);
      const lines = verdict(envelope).flat().slice(sides.length);
      const told = moments.map((moment, at) =>
        h(
          "li",
          {},
          button(t("chess.show"), () => revisit(moment.fen, plies[moment.ply - 1].uci), { class: "small" }),
          lines[at],
        ),
      );
      const accuracies = sides.map(([side, play]) => [
        t("chess.accuracy", { who: play.name ?? t(`piece.of_${side}`) }),
        `${number(play.accuracy_pct)}%`,
      ]);
      fill(
        reviewed,
        figures(accuracies),
        graph,
        h("ul", { class: "moments" }, told),
        lines.slice(moments.length),
        downloads(client, envelope),
      );
    });
  }

  const legend = row(
    ["played", "best", "reply"].map((kind) => h("span", { class: `key ${kind}` }, t(`chess.arrow_${kind}`))),
  );
  const submit = () => move(typed.value.trim());
  fill(
    playing,
    card(t("chess.verdict"), said, hinted),
    card(
      null,
      form(submit, { class: "fields" }, field(t("chess.move"), typed), field(t("chess.partner"), partner)),
      task.message,
      row(
        button(t("chess.play"), submit, { class: "primary" }),
        button(t("chess.hint"), hint),
        button(t("chess.answer"), () => (moving = task.run(answer))),
        button(t("chess.back"), back),
        button(t("chess.new"), () => task.run(() => setUp(START))),
        button(t("chess.flip"), () => board.flip()),
      ),
      form(load, { class: "fields" }, field(t("chess.fen"), position, { class: "wide" })),
    ),
  );
  fill(reviewing, card(t("chess.review"), drop, reviewTask.message, reviewed));
  fill(
    root,
    h(
      "div",
      { class: "columns chess" },
      card(null, board.node, legend),
      h("div", { class: "stack" }, playing, reviewing),
    ),
    client.footer,
  );
  setUp(EXAMPLE);
  move("g8f6");
}
