"""The second step of a turn: locks what was wholly read or is confirmed, and keeps the rest as a draft."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent_tools.agent.turn.read import Readings, Told
from agent_tools.agent.turn.setting import Setting
from agent_tools.agent.turn.state import Draft, Order, State, Values
from agent_tools.arguments import check_part
from specs.errors import InvalidInput
from validators.anchor.missing import questions_on

_MOST_KEPT = 200


@dataclass(frozen=True)
class Decision:
    """
    Attributes:
        state: With the message laid over it. It has no offers and no pending entries: the reply makes those.
        touched: The engineering tools whose brief the message gives, changes or confirms, the likeliest first.
        questions: What each engineering tool lacks, or cannot take.
        waived: Unread words that the touched tools now go on without.
        entries: Those that were read back, and have the person's "yes".
    """

    state: State
    touched: Sequence[str]
    questions: Mapping[str, Sequence[str]]
    waived: Mapping[str, Sequence[str]]
    entries: Sequence[Order]

    @property
    def ready(self) -> list[str]:
        return [name for name in self.touched if name not in self.state.drafts and not self.questions[name]]

    @property
    def unconfirmed(self) -> list[str]:
        """The tools that lack nothing but the person's "yes"."""
        return [name for name in self.touched if name in self.state.drafts and not self.questions[name]]

    def values(self, name: str) -> Values:
        draft = self.state.drafts.get(name)
        return draft.values if draft else self.state.locked.get(name, {})


def confirm(setting: Setting, readings: Readings) -> Decision:
    before, touched = setting.before, _touched(setting, readings)
    locked = {name: dict(values) for name, values in setting.bound.items()} | before.locked
    # A "yes" answers only the reply right before it.
    drafts = {name: draft.model_copy(update={"is_shown": False}) for name, draft in before.drafts.items()}
    waived = {}
    for name in touched:
        told = readings.told[name]
        draft = drafts[name] = draft_of(told, setting.brief.text)
        if readings.answer == "no" and locked.get(name):
            del drafts[name]
        elif _is_settled(told, draft, setting):
            offer = before.offers.get(name, {}) if readings.answer == "yes" else {}
            locked[name], waived[name] = drafts.pop(name).values | offer, draft.unread
    if readings.answer == "no":
        touched = [name for name in touched if name in drafts]
    waiting = {name: files for name, files in before.waiting.items() if name not in readings.told}
    waiting |= {name: told.files.waiting for name, told in readings.told.items() if told.files.questions}
    last = touched[0] if touched else before.last
    state = State(
        locked=locked, drafts=drafts, waiting=waiting, topics=before.topics, last=last, lang=setting.brief.lang
    )
    values = locked | {name: draft.values for name, draft in drafts.items()}
    questions = {
        name: told.files.questions or questions_before(name, values.get(name, {}), setting) or told.reading.questions
        for name, told in readings.told.items()
    }
    return Decision(state, touched, questions, waived, before.pending if readings.answer == "yes" else ())


def _touched(setting: Setting, readings: Readings) -> list[str]:
    """With no value in it, a message still opens a brief by its subject, a number or a term of the trade."""
    before = setting.before
    if readings.addressed:
        return list(readings.addressed)
    if readings.answer:
        offers = before.offers if readings.answer == "yes" else {}
        return [name for name in readings.told if name in before.drafts or name in offers]
    if any(reading.values for reading in readings.others.values()):
        return []
    name, told = next(iter(readings.told.items()), ("", None))
    if not told or setting.flow_input:
        return []
    if before.locked.get(name):
        return [name] if told.reading.has_unread_request and "?" not in setting.brief.text else []
    return [name] if told.reading.has_unread_request or told.reading.is_named else []


def draft_of(told: Told, text: str) -> Draft:
    """What was open before, with what the message leaves open. Words that are written again count as read anew."""
    start, reading = told.start, told.reading
    kept = [quote for quote in start.unread if not re.search(rf"\b{re.escape(quote)}\b", text, re.IGNORECASE)]
    return Draft(
        values=dict(reading.values),
        firm=dict(reading.firm),
        unread=tuple(dict.fromkeys([*kept, *(each.quote for each in reading.unread)]))[-_MOST_KEPT:],
        doubts=tuple(dict.fromkeys([*start.doubts, *reading.doubts]))[-_MOST_KEPT:],
        amounts=(*start.amounts, *reading.amounts)[-_MOST_KEPT:],
        may_lessen=start.may_lessen or reading.may_lessen,
        by_code=start.by_code,
    )


def _is_settled(told: Told, draft: Draft, setting: Setting) -> bool:
    """Whether nothing is open, or the person has seen what is, and answers it with a "yes" or a correction."""
    start, reading = told.start, told.reading
    if setting.flow_input:
        return not reading.has_unread_request and not draft.doubts
    if reading.unread or reading.doubts:
        return False
    if not draft.unread and not draft.doubts and draft.by_code is None:
        return True
    corrects = any(reading.values.get(name) != old for name, old in start.values.items())
    return start.is_shown and (corrects or reading.says_yes)


def questions_before(name: str, values: Values, setting: Setting) -> list[str]:
    """What is missing, or else which value is beyond its limit. Such a value stays until the person changes it."""
    tool, lang = setting.tools[name], setting.brief.lang
    if missing := questions_on(tool, values, lang):
        return missing
    try:
        check_part(tool.request, values)
    except InvalidInput as error:
        return [error.text(lang)]
    return []
