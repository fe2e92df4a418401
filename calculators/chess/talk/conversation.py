"""Follows a conversation: the person's words, their files and the results so far."""

import chess

from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.follower import Follower
from calculators.chess.talk.known import Established
from calculators.chess.talk.lines import Position
from calculators.chess.talk.mentions import Run
from calculators.chess.talk.messages import MOST_MOVES, MOST_RUNS, runs_of
from calculators.chess.talk.results import take
from calculators.chess.talk.wishes import Wishes, wishes_of
from specs.brief import Brief


def established(brief: Brief) -> Established:
    """Follow the conversation that ends with this brief. A move that fits two moments gives an edge at both."""
    messages = [*brief.earlier, brief]
    runs: dict[int, list[Run]] = {}
    moves_left, runs_left = MOST_MOVES, MOST_RUNS
    for at in reversed(range(len(messages))):
        runs[at] = runs_of(messages[at])
        moves_left -= sum(len(run.mentions) for run in runs[at])
        runs_left -= len(runs[at])
        if moves_left <= 0 or runs_left <= 0:
            break
    follower = Follower()
    known, is_invited = follower.known, False
    for at, message in enumerate(messages):
        wishes = wishes_of(message)
        known.level = wishes.level if wishes.level in LEVELS else known.level
        if wishes.new_game or (wishes.invites and (not known.current or known.current.board.is_game_over())):
            known.stand_at(known.start)
            known.awaited = None
        known.side = known.side if wishes.side is None else wishes.side
        follower.hear(runs.get(at, []), message.lang)
        if known.asked and len(runs[at][-1].mentions) > 1 and known.asked is known.current and not wishes.invites:
            known.asked = known.focus = _meant(known.asked, known.side, wishes)
        if message is not brief:
            # An invitation that no move answered leaves the next one to the person, and lapses with that move.
            if wishes.invites and not message.results and not known.awaited:
                known.awaited, is_invited = known.current, True
            elif message.results or known.asked:
                known.awaited, is_invited = None if is_invited else known.awaited, False
        for result in message.results:
            take(known, result, moves_on=message is not brief and known.asked is None)
    return known


def _meant(last: Position, own: chess.Color | None, wishes: Wishes) -> Position | None:
    """A list of moves asks about its last, unless the words point to the other side's, or further back."""
    side = {"own": own, "white": chess.WHITE, "black": chess.BLACK}.get(wishes.mover or "")
    if wishes.looks_back:
        return None
    return last.parent if side == last.board.turn else last
