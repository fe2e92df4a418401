"""What a chess result adds to a conversation: its moves, and where the game goes on."""

from collections.abc import Iterable
from contextlib import suppress

from calculators.chess.position import read_position
from calculators.chess.talk.known import ENGLISH, Established
from calculators.chess.talk.lines import Position
from specs.chess import Label
from specs.envelope import Envelope
from specs.errors import InvalidInput


def take(known: Established, envelope: Envelope, *, moves_on: bool) -> None:
    """With `moves_on`, the game goes on from an analysed move. After a sparring move or a hint it always does."""
    request, result = envelope.request, envelope.result
    is_analysis = isinstance(result.get("fen_after"), str) and "move" in request
    if not is_analysis and envelope.tool not in ("play_move", "give_hint"):
        return
    with suppress(InvalidInput):
        root = Position(read_position(request["fen"])) if request.get("fen") else known.start
        before = _replay(known, root, request.get("moves", ()))
        if envelope.tool == "play_move":
            known.awaited, known.level = _replay(known, before, [result["move"]["uci"]]), request["level"]
            known.stand_at(known.awaited, focus=before)
        elif envelope.tool == "give_hint":
            known.record([before])
            known.hints[before.key] = request["step"]
            known.stand_at(before)
        else:
            after = _replay(known, before, [request["move"]])
            _replay(known, before, result.get("best_move", {}).get("line_san", ()))
            _replay(known, after, result.get("punishment_line_san", ()))
            if before.key in known.hints and not known.awaited and Label(result["verdict"]["label"]).marked_down:
                known.stand_at(before)  # A wrong try at a puzzle is taken back.
            elif moves_on:
                known.stand_at(after, focus=after)


def _replay(known: Established, position: Position, spellings: Iterable[str]) -> Position:
    for spelling in spellings:
        if not (moves := position.moves_spelled(spelling, ENGLISH)):
            raise InvalidInput(f"A result's move {spelling!r} cannot be played.")
        known.record([position := position.after(moves[0])])
    return position
