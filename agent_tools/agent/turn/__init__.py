"""One turn of a conversation, in four steps that each return a new record: read, confirm, run, reply."""

from agent_tools.agent.turn.setting import Caller, FlowInput
from agent_tools.agent.turn.taking import take_turn

__all__ = ["Caller", "FlowInput", "take_turn"]
