"""The reply guard: a core that knows no domain, and a checker for each kind of fact."""

from collections.abc import Sequence

from specs.guard import GuardRequest, GuardVerdict
from validators.reply.accounts import Accounts
from validators.reply.chess.checker import Board
from validators.reply.chess.games import Games
from validators.reply.fields import Fields
from validators.reply.guard import Trial
from validators.reply.result_facts import ResultFacts

__all__ = ["ResultFacts", "check_reply"]


def check_reply(request: GuardRequest, results: Sequence[ResultFacts], context: Sequence[ResultFacts]) -> GuardVerdict:
    return Trial(request, results, context, (Fields, Board, Games, Accounts)).verdict()
