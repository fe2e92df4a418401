"""Takes a turn through its steps, and keeps it whole or not at all."""

from datetime import UTC, datetime

from agent_tools.agent.memory import Conversation, StoredTurn
from agent_tools.agent.ports import Model
from agent_tools.agent.profile import Profile
from agent_tools.agent.turn.calls import Calls
from agent_tools.agent.turn.confirm import confirm
from agent_tools.agent.turn.read import read
from agent_tools.agent.turn.reply import reply
from agent_tools.agent.turn.run import Outcome, rebooked, run
from agent_tools.agent.turn.setting import Caller, FlowInput, setting_of
from specs import progress
from specs.agent import Exchange, MessageRequest, Reply
from specs.errors import Busy, Unavailable
from specs.wording import say

_MOST_REBOOKINGS = 50


def take_turn(
    profile: Profile,
    conversation: Conversation,
    message: MessageRequest,
    caller: Caller,
    flow_input: FlowInput | None,
    model: Model | None,
) -> Reply:
    if first := profile.memory.first_answer(message, caller.owner):
        return first
    setting = setting_of(profile, conversation, message, caller, flow_input)
    readings = read(setting)
    calls = Calls(setting, readings, confirm(setting, readings))
    outcome = run(calls, message.text, model)
    for _ in range(_MOST_REBOOKINGS):
        if answer := _kept(calls, outcome, message, caller):
            return answer
        outcome = rebooked(calls, outcome)
    raise Busy(say("chat.busy_journal"))


def _kept(calls: Calls, outcome: Outcome, message: MessageRequest, caller: Caller) -> Reply | None:
    """Stores the turn and its entries in one transaction. None if the journal has grown since they were made."""
    memory, store = calls.setting.profile.memory, calls.setting.toolbox.store
    answer, state = reply(calls, outcome)
    for result_id in answer.results:
        caller.grant(result_id)
    at = datetime.now(UTC).isoformat(timespec="seconds")
    exchange = Exchange(at=at, text=message.text, files=message.files, reply=answer)
    turn = StoredTurn(exchange, [*outcome.messages, {"role": "assistant", "content": answer.text}])
    with store.database.transaction():
        if first := memory.first_answer(message, caller.owner):
            return first
        if not progress.current().is_wanted:
            raise Unavailable(say("chat.slow"))
        if not outcome.work.staged.commit(store):
            return None
        memory.add(calls.setting.conversation, turn, state.model_dump_json(), caller.owner, message.message_id)
        caller.keep(answer, state)
    return answer
