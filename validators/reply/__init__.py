"""The reply guard: normalize, split into clauses, extract claims, match them against the facts of results."""

from validators.reply.grounds import Grounds
from validators.reply.guard import check_reply

__all__ = ["Grounds", "check_reply"]
