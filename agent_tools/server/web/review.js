// The review of a whole game: accuracy, the graph, and key moments, at which the game opens on the board.

import { button, card, fill, h, row } from "./dom.js";
import { earlierResults } from "./earlier.js";
import { Task, dropZone, field, form, numeric } from "./forms.js";
import { lineFrom } from "./line.js";
import { downloads, figures, noteResult, picture, verdict } from "./results.js";
import { number, t } from "./words.js";

async function reviewOf(client, envelope, onShow) {
  const moves = envelope.artifacts.find(({ name }) => name === "moves.json");
  const [graph, plies] = await Promise.all([picture(client, envelope), client.get(moves.url)]);
  const { white, black, key_moments: moments } = envelope.result;
  const sides = Object.entries({ w: white, b: black }).filter(([, play]) => play.accuracy_pct !== null);
  const lines = verdict(envelope).flat().slice(sides.length);
  const game = (at, side) =>
    lineFrom(plies[0].fen_before, {
      plies: plies.map(({ uci, san, fen_after: fen }) => ({ uci, san, fen })),
      at,
      side,
    });
  const show = ({ fen, ply }) =>
    button(t("chess.show"), () => onShow(game(ply, fen.split(" ")[1])), { class: "small" });
  const accuracy = ([side, play]) => [
    t("chess.accuracy", { who: play.name ?? t(`piece.of_${side}`) }),
    `${number(play.accuracy_pct)}%`,
  ];
  return [
    figures(sides.map(accuracy)),
    graph,
    row(button(t("chess.go_through"), () => onShow(game(0, "w")), { class: "small" })),
    h(
      "ul",
      { class: "moments" },
      moments.map((moment, at) => h("li", {}, show(moment), lines[at])),
    ),
    lines.slice(moments.length),
    downloads(client, envelope),
  ];
}

/** It keeps `state.review`, the arguments of the review that is shown. The node's `review` starts another. */
export function reviewCard(client, state, save, onShow) {
  const shown = h("div");
  const node = h("div");
  const task = new Task(node, ({ field: name }) => {
    const game = numeric("game", state.review?.game);
    const again = () => node.review({ ...state.review, game: game.value });
    fill(
      shown,
      name === "game" && form(again, { class: "fields" }, field(t("chess.game"), game), button(t("file.again"), again)),
    );
  });

  const run = (getArguments) =>
    task.run(async (isLatest) => {
      const bar = h("progress", { "aria-label": t("working") });
      fill(shown, bar);
      state.review = await getArguments();
      save();
      const advance = ({ done, total }) => total && Object.assign(bar, { max: total, value: done });
      const envelope = await client.job("review_game", state.review, advance);
      const parts = await reviewOf(client, envelope, onShow);
      if (!isLatest()) return;
      state.review = { pgn: envelope.request.pgn, effort: envelope.request.effort, evals: envelope.request.evals };
      save();
      noteResult(envelope);
      fill(shown, parts);
    });

  node.review = (given) => run(() => given);
  const drop = dropZone(t("chess.drop"), ".pgn,.txt", (file) => run(async () => ({ file: await client.upload(file) })));
  const list = earlierResults(client, "review_game", (id) =>
    run(async () => (await client.get(`/v1/results/${id}`)).request),
  );
  if (state.review) node.review(state.review);
  return fill(node, card(t("chess.review"), drop, task.message, shown, list));
}
