// The chess view: a game with a partner, each move's verdict, hints and puzzles.
// A puzzle, a reviewed game or a try at an earlier move is a line `aside`, which leaves the game as it was.

import { Client } from "./api.js";
import { Board } from "./board.js";
import { badge, button, card, fill, folded, h, row } from "./dom.js";
import { Task, field, form, input, select } from "./forms.js";
import { START, fenAt, lineFrom, numberOf, pgnOf, requestAt, turnAt } from "./line.js";
import { noteResult, save as saveFile, verdict } from "./results.js";
import { reviewCard } from "./review.js";
import { t } from "./words.js";

const LAST_HINT = 3;
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];
const seed = () => Math.floor(Math.random() * 1e6);
const today = () => new Date().toLocaleDateString("sv").replaceAll("-", ".");
const written = (san) => san.replace(/[KQRBN]/g, (letter) => t(`letter.${letter}`));
const newGame = (fen, { side, level }) => lineFrom(fen, { side, level, seed: seed(), date: today() });

function arrowsOf({ played_move: played, best_move: best, reply, verdict: { label } }) {
  const isSlip = !["best", "good"].includes(label);
  return [
    [best.uci, "best"],
    label !== "best" && [played.uci, "played"],
    isSlip && reply && [reply.uci, "reply"],
  ].filter(Boolean);
}

function judgement(envelope) {
  const { verdict: judged, reasons } = envelope.result;
  const chances = h("meter", { min: 0, max: 100, value: judged.win_after_pct, "aria-label": t("chess.chances") });
  const listed = () =>
    h(
      "ul",
      { class: "reasons" },
      reasons.map(({ fact }) => h("li", {}, fact)),
    );
  return [
    row(badge(t(`label.${judged.label}`), judged.label), chances),
    verdict(envelope),
    reasons.length > 0 && folded(t("chess.reasons"), listed),
  ];
}

export async function chess(root, saved, address) {
  const client = new Client();
  const state = saved ?? { game: newGame(START, { side: "w", level: 3 }) };
  const line = () => state.aside ?? state.game;
  const save = (saving) => address.save(state, saving);
  const [said, hinted, moves, actions] = [
    h("div", { "aria-live": "polite" }),
    h("div", { "aria-live": "polite" }),
    h("div", { class: "moves" }),
    h("div"),
  ];
  const board = new Board((uci) => move(uci));
  const [typed, position] = [input("move", "", { placeholder: "e4", autocapitalize: "off" }), input("fen")];
  const playing = h("div", { class: "stack" });
  const task = new Task(playing);
  let hints, moving;

  function draw(arrows) {
    const { plies, at, side } = line();
    const ply = ({ san }, own) =>
      button(`${numberOf(line(), own)}${written(san)}`, () => goTo(own + 1), {
        "aria-current": own + 1 === at && "step",
      });
    [hints, position.value] = [0, fenAt(line())];
    board.show(fenAt(line()), arrows, side);
    fill(hinted);
    fill(moves, plies.map(ply));
    fill(actions, state.aside ? asideActions() : gameActions());
  }

  /** The board at the move that is looked at, with the verdict on the person's last move up to it. */
  async function show(isLatest) {
    const { plies, at, puzzle } = line();
    const own = plies.slice(0, at).findLastIndex((ply) => !ply.isPartners);
    draw(at ? [[plies[at - 1].uci, "played"]] : []);
    if (own < 0) return fill(said, h("p", {}, puzzle ? t(`chess.puzzle_${line().side}`) : t("chess.invite")));
    const envelope = await client.call("analyze_move", { ...requestAt(line(), own), move: plies[own].uci });
    if (!isLatest()) return;
    noteResult(envelope);
    if (own === at - 1) board.point(arrowsOf(envelope.result));
    const ended = plies[at - 1].isPartners && plies[at - 1].outcome;
    const answer =
      own < at - 1 &&
      h(
        "p",
        { class: "partner" },
        t("chess.answered", { move: written(plies[at - 1].san) }),
        ended && ` ${t(`chess.${ended}`)}`,
      );
    fill(said, judgement(envelope), answer);
  }

  async function partnersTurn(isLatest) {
    const game = line();
    const isDue = game.level && game.at === game.plies.length && turnAt(game) !== game.side;
    if (!isDue || game.plies.at(-1)?.outcome) return;
    const { result } = await client.call("play_move", { ...requestAt(game), level: game.level, seed: game.seed });
    if (!isLatest()) return;
    game.at = game.plies.push({ ...result.move, fen: result.fen_after, outcome: result.outcome, isPartners: true });
    save();
    await show(isLatest);
  }

  /** Makes a change of the state, and then shows it. */
  const change = (work, saving) =>
    (moving = task.run(async (isLatest) => {
      if ((await work(isLatest)) === false || !isLatest()) return;
      save(saving);
      await show(isLatest);
      if (isLatest()) await partnersTurn(isLatest);
    }));

  async function play(text, isLatest, from = line()) {
    if (from.puzzle && !from.at) {
      const tried = await client.call("check_try", { fen: from.fen, move: text });
      if (!tried.result.is_solved) return isLatest() && !fill(said, h("p", { class: "try" }, tried.text));
    }
    const { result } = await client.call("analyze_move", { ...requestAt(from), move: text });
    if (!isLatest()) return false;
    const ply = { ...result.played_move, fen: result.fen_after, outcome: result.outcome };
    const longer = { ...from, plies: [...from.plies.slice(0, from.at), ply], at: from.at + 1 };
    state[from === state.game && from.at === from.plies.length ? "game" : "aside"] = longer;
    typed.value = "";
  }

  const move = (text) => change((isLatest) => play(text, isLatest));
  const goTo = (at) => change(() => void (line().at = Math.min(line().plies.length, Math.max(0, at))));
  const start = (fen) =>
    change(() => void Object.assign(state, { game: newGame(fen, state.game), aside: null }), { isNew: true });

  const takeBack = () =>
    change(() => {
      const { game } = state;
      game.plies.length = game.at = Math.max(
        0,
        game.plies.findLastIndex((ply) => !ply.isPartners),
      );
    });

  const puzzle = () =>
    change(
      async () => {
        const { result } = await client.call("set_puzzle", { seed: seed() });
        state.aside = lineFrom(result.fen, { puzzle: true, side: result.to_move[0] });
      },
      { isNew: true },
    );

  const solve = () =>
    change(async (isLatest) => {
      const { result } = await client.call("show_solution", { fen: state.aside.fen });
      return play(result.best_move.uci, isLatest, { ...state.aside, at: 0 });
    });

  // They wait for the partner's reply, so that they are about the position which the child will see.
  const ask = async (tool, getFields) => {
    await moving;
    task.run(async (isLatest) => {
      const { text } = await client.call(tool, { ...requestAt(line()), ...getFields() });
      if (isLatest() && ![...hinted.children].some((told) => told.textContent === text))
        hinted.append(h("p", { class: "hint" }, text));
    });
  };
  const hint = () => ask("give_hint", () => ({ step: (hints = Math.min(LAST_HINT, hints + 1)) }));
  const threat = () => ask("analyze_position", () => ({ about: "threat" }));

  // The server reads the FEN, so that an impossible position is refused at once.
  const load = () =>
    task.run(async () =>
      start((await client.call("name_opening", { fen: position.value.trim() })).request.fen ?? START),
    );

  const pgn = () => pgnOf(state.game, `calcgate, level ${state.game.level}`);
  const reviewing = reviewCard(client, state, save, (reviewed) => {
    board.node.scrollIntoView({ block: "nearest" });
    change(() => void (state.aside = reviewed), { isNew: true });
  });

  const gameActions = () => {
    const more = { disabled: !state.game.plies.length };
    return row(
      button(t("chess.back"), takeBack, more),
      button(t("chess.review_this"), () => reviewing.review({ pgn: pgn() }), more),
      button("↓ game.pgn", () => saveFile(new Blob([pgn()]), "game.pgn"), more),
    );
  };
  const asideActions = () =>
    row(
      button(t("chess.return"), () => change(() => void (state.aside = null)), { class: "primary" }),
      state.aside.puzzle && button(t("chess.solution"), solve),
    );

  const setting = (name, options) => {
    const oninput = ({ target }) => change(() => void (state.game[name] = target.value));
    return field(t(`chess.${name}`), select(name, options, state.game[name], { oninput }));
  };
  const sides = ["w", "b"].map((side) => [side, t(`piece.of_${side}`)]);
  const levels = [["", t("chess.nobody")], ...LEVELS.map((level) => [level, t("chess.of_level", { level })])];
  const step = (sign, by, name) => button(sign, () => goTo(line().at + by), { "aria-label": t(`chess.${name}`) });
  const submit = () => move(typed.value.trim());
  fill(
    playing,
    card(
      t("chess.verdict"),
      said,
      hinted,
      form(
        submit,
        { class: "fields" },
        field(t("chess.move"), typed),
        button(t("chess.play"), submit, { class: "primary" }),
      ),
      task.message,
      row(button(t("chess.hint"), hint), button(t("chess.threat"), threat)),
      actions,
    ),
    card(
      null,
      h("div", { class: "fields" }, setting("side", sides), setting("level", levels)),
      row(
        button(t("chess.new"), () => start(START)),
        button(t("chess.puzzle"), puzzle),
      ),
      form(load, { class: "fields" }, field(t("chess.fen"), position, { class: "wide" })),
    ),
  );
  const legend = ["played", "best", "reply"].map((kind) =>
    h("span", { class: `key ${kind}` }, t(`chess.arrow_${kind}`)),
  );
  const steps = row(
    step("◀", -1, "previous"),
    step("▶", +1, "next"),
    button(t("chess.flip"), () => board.flip()),
    legend,
  );
  const columns = [card(null, board.node, steps, moves), h("div", { class: "stack" }, playing, reviewing)];
  fill(root, h("div", { class: "columns chess" }, columns), client.footer);
  await change(() => {});
}
