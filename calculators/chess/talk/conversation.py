"""Follows a conversation: the person's words, their files and the results so far."""

from calculators.chess.sparring.partner import LEVELS
from calculators.chess.talk.follower import Follower
from calculators.chess.talk.known import Established
from calculators.chess.talk.mentions import Run
from calculators.chess.talk.messages import MOST_MOVES, MOST_RUNS, runs_of
from calculators.chess.talk.results import take
from calculators.chess.talk.wishes import wishes_of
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
        follower.hear(runs.get(at, []), message.lang)
        if message is not brief:
            # An invitation that no move answered leaves the next one to the person, and lapses with that move.
            if wishes.invites and not message.results and not known.awaited:
                known.awaited, is_invited = known.current, True
            elif message.results or known.asked:
                known.awaited, is_invited = None if is_invited else known.awaited, False
        for result in message.results:
            take(known, result, moves_on=message is not brief and known.asked is None)
    return known
