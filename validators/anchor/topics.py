"""Hands the matcher to a tool's `Topic`."""

from specs.brief import Brief
from specs.language.plain import normalize
from specs.phrases import Heard, StateT, Topic
from validators.anchor.books import book_of
from validators.anchor.hearing import hear


def follow(topic: Topic[StateT], state: StateT, brief: Brief) -> StateT:
    """The topic's state after a message."""

    def match(text: str) -> Heard:
        return hear(book_of(topic.book, brief.lang), normalize(text).text, brief.lang, has_moves=topic.has_moves)

    return topic.hear(state, brief, match)
