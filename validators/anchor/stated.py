"""What a person has stated for one tool: the locked values, and the quantities that have no place yet."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Self

from specs.brief import Brief, Reading
from specs.contract import Contract, Lang
from specs.tool import AnyTool
from specs.vocabulary import Words
from validators.anchor.briefs import without_questions
from validators.anchor.mentions import Mention, is_named, mentions_of, numeric_rules
from validators.anchor.naming import read_by_names
from validators.anchor.tracing import Tracer

_MOST_LOOSE = 400
_MOST_QUOTED = 12


def read(tool: AnyTool, brief: Brief) -> Reading:
    return tool.read_brief(brief) if tool.read_brief else read_by_names(tool.request, brief)


class Stated(Contract):
    values: dict[str, Any] = {}  # noqa: RUF012
    loose: tuple[Mention, ...] = ()

    @property
    def owed(self) -> list[Mention]:
        return [mention for mention in self.loose if mention.is_owed]

    def hearing(self, tool: AnyTool, brief: Brief, elsewhere: Collection[int] = ()) -> tuple[Self, Reading]:
        """After one more message. `elsewhere` are the starts of quantities that other tools have placed."""
        brief = replace(without_questions(brief), stated=self.values)
        reading = read(tool, brief)
        values, unread = dict(reading.values), sorted(set(reading.unread), key=lambda word: word.start)
        unchanged = tuple(name for name, value in self.values.items() if values.get(name) == value)
        rules, fresh = list(numeric_rules(tool.request)), []
        for word, mention in zip(unread, mentions_of(brief, unread), strict=True):
            is_ours = any(
                mention.amount_for(rule) is not None
                and bool((mention.unit and rule.unit) or is_named(rule.called, mention.near))
                for rule in rules
            )
            is_aside = (
                mention.is_small_talk
                or word.start in elsewhere
                or not (values or mention.unit or self.owed or mention.value is None)
            )
            fresh.append(mention.model_copy(update={"is_owed": is_ours or not is_aside, "may_amend": unchanged}))
        # A quantity that is written again answers the question about it.
        repeated = {(word.value, unit) for word in brief.quantities for unit in (word.unit, None)}
        words = {brief.quote(word).casefold() for word in brief.words}
        kept = [
            mention
            for mention in self.loose
            if (mention.value, mention.unit) not in repeated
            and not (mention.value is None and mention.written.casefold() in words)
        ]
        loose = (
            sorted([*kept, *fresh], key=lambda mention: mention.is_owed)
            if len(kept) + len(fresh) > _MOST_LOOSE
            else [*kept, *fresh]
        )
        return type(self)(values=values, loose=tuple(loose[-_MOST_LOOSE:])), reading

    def placing(self, tool: AnyTool, arguments: Mapping[str, Any], brief: Brief) -> Self:
        """After a model's call has placed what it can of the loose quantities."""
        tracer = Tracer(tool.request, self.loose, brief)
        return type(self)(values=tracer.grown(self.values, arguments), loose=tuple(tracer.left))

    def waived(self) -> Self:
        """With no loose quantity standing in a call's way any more."""
        loose = tuple(mention.model_copy(update={"is_owed": False, "may_amend": ()}) for mention in self.loose)
        return self.model_copy(update={"loose": loose})

    def questions(self, reading: Reading, lang: Lang) -> list[str]:
        unplaced = [Words("agent", lang)("unplaced", items=quotes(self.owed, lang))] if self.owed else []
        return [*unplaced, *reading.questions]


def quotes(mentions: Collection[Mention], lang: Lang) -> str:
    written = list(dict.fromkeys(mention.written for mention in mentions))
    shown = [Words("agent", lang)("quote", text=text) for text in written[:_MOST_QUOTED]]
    return ", ".join(shown + ["…"] * (len(written) > _MOST_QUOTED))
