"""What each result does to the game that a conversation is about."""

from collections.abc import Callable, Sequence

import chess

from calculators.chess.games.selection import one_game
from calculators.chess.position import read_position
from calculators.chess.talk.lines import Position
from calculators.chess.talk.state import Talk
from specs.chess import Label
from specs.envelope import Envelope

_MOST_HINTS = 20
_MOST_MISTAKES = 10
_LOSERS = {"0-1": "white", "1-0": "black"}


def note(talk: Talk, envelope: Envelope) -> Talk:
    return _AFTER[envelope.tool](talk, envelope) if envelope.tool in _AFTER else talk


def stands(talk: Talk, envelope: Envelope) -> bool:
    """A result that keeps a move secret lapses once the person no longer has to find it."""
    is_secretive = envelope.tool in ("give_hint", "set_puzzle") or envelope.result.get("is_solved") is False
    return not is_secretive or _position_of(talk, envelope).key in talk.hints


def taken_back(talk: Talk, position: Position) -> Talk:
    """A sparring game goes on from there, even one that was resigned."""
    is_game = position.leads_to(talk.awaited or talk.resigned)
    talk = talk.standing_at(position).about(None).but(student=position.board.turn)
    return talk.but(awaited=position, resigned=None) if is_game else talk


def _position_of(talk: Talk, envelope: Envelope) -> Position:
    """A model may send a FEN for the game as it stands, which keeps its moves all the same."""
    root = Position.set_up(read_position(envelope.request.get("fen")))
    given = root.after(*map(chess.Move.from_uci, envelope.request.get("moves", ())))
    return talk.current if talk.current and talk.current.key == given.key else given


def _after_move(before: Position, san: str) -> Position:
    return before.after(before.board.parse_san(san))


def _with_lines(talk: Talk, start: Position, *lines: Sequence[str]) -> Talk:
    """They may be explored, but the game stays where the person has left it."""
    for line in lines:
        board = start.board
        talk = talk.knowing(Position.set_up(board).after(*map(board.push_san, line)))
    return talk


def _with_mistakes(talk: Talk, mistakes: Sequence[Position]) -> Talk:
    """One for each position. The move before it is kept, so that a puzzle shows what was just played."""
    by_position: dict[str, Position] = {}
    for mistake in (*mistakes, *talk.mistakes):
        by_position.setdefault(mistake.parent.key, mistake.tail(2))
    return talk.but(mistakes=tuple(by_position.values())[:_MOST_MISTAKES])


def _to_solve(talk: Talk, position: Position, step: int | None = None) -> Talk:
    hints = talk.hints | {position.key: step or talk.hints.get(position.key, 0)}
    return talk.standing_at(position).but(hints=dict([*hints.items()][-_MOST_HINTS:]), student=position.board.turn)


def _solved(talk: Talk, position: Position) -> Talk:
    return talk.but(hints={key: step for key, step in talk.hints.items() if key != position.key})


def _back_in_the_game(talk: Talk, spoken: Position) -> Talk:
    """To ask about another move at an earlier turn does not end a sparring game."""
    if talk.awaited and spoken.parent.leads_to(talk.awaited.parent) and not talk.is_sparring:
        return talk.standing_at(talk.awaited, focus=spoken)
    return talk


def _analysed(talk: Talk, envelope: Envelope) -> tuple[Talk, Position]:
    before, result = _position_of(talk, envelope), envelope.result
    played = [result["played_move"]["san"], *result["punishment_line_san"]]
    return _with_lines(talk, before, result["best_move"]["line_san"], played), _after_move(before, played[0])


def _is_marked_down(envelope: Envelope) -> bool:
    return Label(envelope.result["verdict"]["label"]).marked_down


def _after_analysis(talk: Talk, envelope: Envelope) -> Talk:
    talk, after = _analysed(talk, envelope)
    if not (asked := talk.asked) or asked.key != after.key:
        return talk
    talk = _back_in_the_game(talk, asked).about(asked).but(judged=asked, is_invited=False)
    if not _is_marked_down(envelope):
        return _solved(talk, asked.parent)
    if asked.parent.key in talk.hints and not talk.awaited:
        return talk.standing_at(asked.parent)  # A wrong try at a puzzle is taken back.
    return talk if talk.student == asked.board.turn else _with_mistakes(talk, [asked])


def _after_explanation(talk: Talk, envelope: Envelope) -> Talk:
    if talk.asked:
        return _after_analysis(talk, envelope)
    talk, after = _analysed(talk, envelope)
    if not talk.step or talk.step.values.get("move") != envelope.request["move"]:
        return talk
    if _is_marked_down(envelope) and talk.step.values["by"] == "student":
        talk = _with_mistakes(talk, [after])
    talk = _back_in_the_game(talk, after).about(after)
    return talk.but(told=tuple(dict.fromkeys([*talk.told, envelope.request["about"]])))


def _after_position(talk: Talk, envelope: Envelope) -> Talk:
    position, best = _position_of(talk, envelope), envelope.result["best_moves"]
    talk = _with_lines(talk, position, *(move["line_san"] for move in best))
    if position != talk.current or envelope.request["about"] == "board":
        return talk
    if best and envelope.request["about"] in ("all", "moves"):
        side = envelope.request.get("side") or envelope.result["to_move"]
        student = side == "white" if talk.student is None else talk.student
        return talk.about(_after_move(position, best[0]["san"])).but(student=student)
    return talk.about(None).but(focus=talk.focus if talk.has_just_moved else None)


def _after_partner(talk: Talk, envelope: Envelope) -> Talk:
    before = _position_of(talk, envelope)
    after = _after_move(before, envelope.result["move"]["san"])
    talk = talk.standing_at(after, focus=before).about(after).but(hints={}, puzzle=None, is_invited=False)
    return talk.but(awaited=after, student=after.board.turn, level=envelope.request["level"])


def _after_hint(talk: Talk, envelope: Envelope) -> Talk:
    """To be told the threat is no step."""
    step = None if envelope.request.get("about") == "threat" else envelope.request["step"]
    return _to_solve(talk, _position_of(talk, envelope), step).about(None)


def _after_puzzle(talk: Talk, envelope: Envelope) -> Talk:
    position = _position_of(talk, envelope)
    if position.key not in talk.hints:
        talk = talk.but(hints={}, stock_seed=talk.stock_seed + 1)
    mistakes = tuple(each for each in talk.mistakes if each.parent.key != position.key)
    return _to_solve(talk, position).about(None).but(puzzle=position, mistakes=mistakes, is_invited=False)


def _after_try(talk: Talk, envelope: Envelope) -> Talk:
    before = _position_of(talk, envelope)
    talk = talk.about(_after_move(before, envelope.result["move"]["san"]))
    if envelope.request["show_line"]:
        return talk.but(told=("line",))
    return _solved(talk, before).but(judged=talk.asked) if envelope.result["is_solved"] else _to_solve(talk, before)


def _after_solution(talk: Talk, envelope: Envelope) -> Talk:
    talk, after = _analysed(talk, envelope)
    return _solved(talk, after.parent).about(after)


def _after_take_back(talk: Talk, envelope: Envelope) -> Talk:
    return taken_back(talk, _position_of(talk, envelope).cut(-envelope.request["plies"]))


def _after_resignation(talk: Talk, envelope: Envelope) -> Talk:
    return talk.but(resigned=talk.current, awaited=None, is_invited=False, hints={})


def _after_review(talk: Talk, envelope: Envelope) -> Talk:
    """The person's side is the one that they named, or else the one that lost."""
    game, result = one_game(envelope.request["pgn"], None), envelope.result
    end = Position.set_up(game.start).after(*game.moves)
    if end != talk.current:
        talk = talk.standing_at(end).but(student=talk.color_of(talk.wishes.side))
    side = _LOSERS.get(result["result"]) if talk.student is None else chess.COLOR_NAMES[talk.student]
    moments = [moment for moment in result["key_moments"] if side in (None, moment["color"])]
    moments.sort(key=lambda moment: moment["win_after_pct"] - moment["win_before_pct"])
    mistakes = [end.cut(moment["ply"]) for moment in moments]
    return _with_mistakes(talk, mistakes).about(mistakes[0] if mistakes else None).but(is_invited=False)


def _after_progress(talk: Talk, envelope: Envelope) -> Talk:
    mistakes = [_after_move(Position(fen=drill["fen"]), drill["played_san"]) for drill in envelope.result["drills"]]
    for mistake in mistakes:
        talk = talk.knowing(mistake.parent)
    return _with_mistakes(talk, mistakes)


_AFTER: dict[str, Callable[[Talk, Envelope], Talk]] = {
    "analyze_move": _after_analysis,
    "explain_move": _after_explanation,
    "analyze_position": _after_position,
    "play_move": _after_partner,
    "give_hint": _after_hint,
    "set_puzzle": _after_puzzle,
    "check_try": _after_try,
    "show_solution": _after_solution,
    "take_back": _after_take_back,
    "resign": _after_resignation,
    "review_game": _after_review,
    "track_progress": _after_progress,
}
