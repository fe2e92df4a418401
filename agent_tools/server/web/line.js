// A line of play as data: a position, the moves after it, and the move that is being looked at.

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** Each ply has `uci`, `san` and the `fen` after it; `isPartners` if the engine made it, and `outcome` if it ends the game. */
export const lineFrom = (fen, more) => ({ fen, plies: [], at: 0, ...more });

export const fenAt = (line, at = line.at) => line.plies[at - 1]?.fen ?? line.fen;

export const turnAt = (line, at = line.at) => fenAt(line, at).split(" ")[1];

export const requestAt = (line, at = line.at) => ({
  fen: line.fen,
  moves: line.plies.slice(0, at).map(({ uci }) => uci),
});

export function numberOf(line, at) {
  const count = fenAt(line, at).split(" ")[5] ?? 1;
  return turnAt(line, at) === "w" ? `${count}.` : at ? "" : `${count}...`;
}

export function pgnOf(line, partner) {
  const outcome = line.plies.at(-1)?.outcome;
  const loser = turnAt(line, line.plies.length);
  const result = !outcome ? "*" : outcome !== "checkmate" ? "1/2-1/2" : loser === "w" ? "0-1" : "1-0";
  const [White, Black] = ["w", "b"].map((side) => (line.level && line.side !== side ? partner : "?"));
  const tags = { Event: "?", Site: "?", Date: line.date ?? "????.??.??", Round: "?", White, Black, Result: result };
  if (line.fen !== START) Object.assign(tags, { SetUp: 1, FEN: line.fen });
  const moves = [...line.plies.map(({ san }, at) => `${numberOf(line, at)} ${san}`.trim()), result].join(" ");
  const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${head.join("")}\n${moves.replace(/(.{1,79})(?: |$)/g, "$1\n")}`;
}
