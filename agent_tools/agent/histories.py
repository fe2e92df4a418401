"""Answers a client that sends the whole chat each time and has no id for it.

The turn that a history ends with is found by digests of its texts. The history is never read for what it says: the
conversation goes on from what was stored. One that is taken up at an earlier turn becomes a branch.
"""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from agent_tools.agent.marks import Digests, Mark
from agent_tools.agent.memory import Conversation, StoredTurn
from agent_tools.agent.profile import Profile
from agent_tools.agent.registry import ProfileRegistry
from agent_tools.agent.turn import Caller
from agent_tools.agent.turn.reply import yes_or_no
from agent_tools.agent.turn.state import Order, State, state_of
from specs.agent import Exchange, MessageRequest, Reply
from specs.envelope import content_id
from specs.errors import Busy
from specs.language.detection import language_of
from specs.vocabulary import Words
from specs.wording import say

RESENT_WITHIN_S = 300
"""A request that comes again so soon, with no entry in between, is a retry. Otherwise it is asked about."""

_LINK = re.compile(r"!? \[ [^\[\]\n]* \] \( [^()\s]* \)", re.VERBOSE)
_WORD = re.compile(r"[^\W_]+")


class Said(NamedTuple):
    """One message of a history. `files` are digests of what it has attached."""

    by_person: bool
    text: str
    files: tuple[str, ...] = ()

    @property
    def gist(self) -> tuple[object, ...]:
        """Clients change spacing and markup, and links are signed anew, so of a reply only the words count."""
        return (self.text.strip(), self.files) if self.by_person else (_WORD.findall(_LINK.sub("", self.text)),)


def _digest(seed: str, messages: Sequence[Said]) -> str:
    return reduce(lambda digest, said: content_id("h", [digest, said.gist]), messages, seed)


@dataclass(frozen=True)
class History:
    """`seed` keeps apart the chats of different keys, and of a key's different users."""

    seed: str
    messages: Sequence[Said]

    @property
    def asked(self) -> str:
        return _digest(self.seed, [said for said in self.messages if said.by_person])

    @property
    def whole(self) -> str:
        return _digest(self.seed, self.messages)

    @property
    def ending(self) -> str:
        return _digest(self.seed, self.messages[-1:])

    def cut(self, length: int) -> "History":
        return History(self.seed, self.messages[:length])


@dataclass(frozen=True)
class _Place:
    """Where a history stands.

    Attributes:
        marks: The turns that it may end with, the latest first.
        first_new: Where its unanswered messages begin.
        is_as_sent: Its last reply is the one that was sent, so that a "yes" agrees to what was asked.
    """

    marks: Sequence[Mark]
    first_new: int
    is_as_sent: bool


def _place(profile: Profile, history: History) -> _Place:
    marked, messages = profile.marks.having, history.messages
    answered = max((at + 1 for at, said in enumerate(messages) if not said.by_person), default=0)
    # A client that stopped waiting has no reply to a message that was answered all the same.
    for end in range(len(messages) - 1, answered, -1):
        if marks := marked("request", history.cut(end).whole):
            return _Place(marks, end, is_as_sent=False)
    before = history.cut(answered)
    if marks := marked("whole", before.whole):
        return _Place(marks, answered, is_as_sent=True)
    shortened = [mark for mark in marked("ending", before.ending) if _ends_with(profile, mark, before)]
    if shortened:
        is_one_chat = len({mark.asked for mark in shortened}) == 1
        return _Place(shortened if is_one_chat else [], answered, is_as_sent=True)
    return _Place(marked("asked", before.asked), answered, is_as_sent=False)


def _ends_with(profile: Profile, last: Mark, history: History) -> bool:
    """Whether the history is this turn's own, less its beginning."""
    marks = [last]
    for said, following in reversed([*pairwise(history.messages)]):
        if said.by_person and not following.by_person:
            if not marks or marks[0].said != _digest(history.seed, [said]):
                return False
            marks = profile.marks.having("turn", marks[0].parent or 0)
    return True


def answer(
    registry: ProfileRegistry,
    name: str,
    history: History,
    message_from: Callable[[int], MessageRequest],
    caller: Caller,
) -> Reply:
    """`message_from(n)` gives the history's messages from the nth on as one."""
    profile = registry.get(name)
    with registry.in_turn(name, history.asked), ExitStack() as held:
        place = _place(profile, history)
        # Chats that began alike may go on at the same time. One extends the conversation, and the others branch.
        extending = registry.in_turn(name, f"turn {place.marks[0].turn}" if place.marks else None)
        if may_extend := extending.acquire(blocking=False):
            held.callback(extending.release)
        step = _Step(profile, history, place, message_from(place.first_new), caller, may_extend)
        if not (booked := step.booked_before()):
            return step.noted(registry.take(name, step.conversation, step.message, replace(caller, keep=step.keep)))
        first = profile.marks.exchange(booked)
        is_retry = (
            booked.asked == history.asked
            and (place.marks or booked.request == history.whole)
            and time.time() - datetime.fromisoformat(first.at).timestamp() < RESENT_WITHIN_S
            and profile.toolbox.store.are_latest(first.reply.results)
        )
        return step.noted(first.reply if is_retry else step.ask_whether_new(first))


class _Step:
    """One new message, after the turn that its history ends with."""

    def __init__(
        self,
        profile: Profile,
        history: History,
        place: _Place,
        message: MessageRequest,
        caller: Caller,
        may_extend: bool,
    ) -> None:
        self._memory, self._toolbox, self._history, self._place = profile.memory, profile.toolbox, history, place
        self.message, self._owner, self._marks = message, caller.owner, profile.marks
        self._parent = place.marks[0] if place.marks else None
        if self._parent:
            found = self._marks.resumed(self._parent, caller.owner, may_extend=may_extend)
        else:
            found = self._memory.open(None, caller.owner)
        self._state = self._still_open(stored := state_of(found.state))
        self._has_lapsed = self._state != stored
        self._superseded = self._marks.entries_after(place.marks)
        self.conversation: Conversation = replace(found, state=self._state.model_dump_json())
        self._words = Words("agent", language_of(message.text, profile.config.lang))

    def _still_open(self, state: State) -> State:
        """A "yes" agrees to nothing that the person was not shown, and to no entry a second time."""
        if not self._place.is_as_sent:
            drafts = {name: draft.model_copy(update={"is_shown": False}) for name, draft in state.drafts.items()}
            return state.model_copy(update={"drafts": drafts, "offers": {}, "pending": ()})
        is_spent = self._parent and any(mark.has_entries for mark in self._marks.having("parent", self._parent.turn))
        return state.model_copy(update={"pending": ()}) if is_spent else state

    def booked_before(self) -> Mark | None:
        """The latest turn in which these words added to the journal, and which the history does not hold."""
        if self._parent:
            others = self._marks.entries_after(self._place.marks)
        elif len(self._history.messages) > 1:  # Of an unknown history, any turn may be the one that was lost.
            others = self._marks.having("said", self._said)
        else:
            others = self._marks.having("asked", self._history.asked)
        return max((mark for mark in others if mark.has_entries and mark.said == self._said), default=None)

    @property
    def _said(self) -> str:
        return _digest(self._history.seed, self._history.messages[-1:])

    def noted(self, reply: Reply) -> Reply:
        """With what the person cannot see in their own copy of the chat."""
        notes = []
        if not self._parent and any(said.by_person for said in self._history.messages[: self._place.first_new]):
            notes.append(self._words("history.unknown"))
        if self._has_lapsed and not reply.results and not reply.suggestions:
            notes.append(self._words("history.lapsed"))
        standing = [mark for mark in self._superseded if mark.said != self._said]
        if standing and any(map(self._toolbox.store.has_entries, reply.results)):
            notes.append(self._words("history.stands", text=self._marks.exchange(standing[0]).text))
        return reply.model_copy(update={"text": "\n\n".join([reply.text, *notes])})

    def keep(self, reply: Reply, state: State) -> None:
        """Inside the turn's transaction."""
        has_entries = any(map(self._toolbox.store.has_entries, reply.results))
        if has_entries and self.booked_before():  # By another server, meanwhile.
            raise Busy(say("chat.overtaken"))
        history = self._history
        after = History(history.seed, [*history.messages, Said(False, self.noted(reply).full_text)])
        digests = Digests(self._said, history.whole, history.asked, after.whole, after.ending)
        self._marks.add(self.conversation, self._parent, digests, state.model_dump_json(), has_entries)

    def ask_whether_new(self, first: Exchange) -> Reply:
        made = [self._toolbox.result(each) for each in first.reply.results if self._toolbox.store.has_entries(each)]
        orders = tuple(Order(tool=envelope.tool, arguments=envelope.request) for envelope in made)
        words = Words("agent", made[0].request["lang"])
        text = words("history.booked", when=f"{datetime.fromisoformat(first.at):%Y-%m-%d %H:%M:%S}")
        reply = Reply(
            conversation=self.conversation.id, text=text, source="code", results=(), suggestions=yes_or_no(words)
        )
        state = self._state.model_copy(update={"pending": orders, "lang": words.lang})
        with self._toolbox.store.database.transaction():
            turn = StoredTurn.by_code(self.message.text, reply)
            self._memory.add(self.conversation, turn, state.model_dump_json(), self._owner, None)
            self.keep(reply, state)
        return reply
