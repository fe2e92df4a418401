"""The reply guard: a core that knows no domain, and a witness for each kind of fact."""

from collections.abc import Sequence

from specs.guard import GuardRequest, GuardVerdict
from validators.reply.accounts import Accounts
from validators.reply.chess.games import Games
from validators.reply.chess.witness import Board
from validators.reply.fields import Fields
from validators.reply.grounds import Grounds
from validators.reply.guard import Trial

__all__ = ["Grounds", "check_reply"]


def check_reply(request: GuardRequest, results: Sequence[Grounds], context: Sequence[Grounds]) -> GuardVerdict:
    return Trial(request, results, context, (Fields, Board, Games, Accounts)).verdict()
