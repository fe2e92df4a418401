"""A person's message as a tool's reader sees it, and what the reader makes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from specs.contract import Lang
from specs.envelope import Envelope


@dataclass(frozen=True)
class Word:
    """A word, a sign, a phrase of the vocabulary, or a quantity, which has a `value`.

    `text` is in lower case and has no accents. Tags are keys of `words/<lang>/reading_*.toml`, with their groups.
    `unit` is None where none is written. `is_doubtful` marks digits with two readings, like `1,200`.
    """

    start: int
    end: int
    text: str
    tags: frozenset[str] = frozenset()
    value: float | None = None
    unit: str | None = None
    is_doubtful: bool = False

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def tagged(self, group: str) -> str | None:
        """The member of a group that this word is: `queen` for `piece`."""
        return min((tag[len(group) + 1 :] for tag in self.tags if tag.startswith(f"{group}.")), default=None)


@dataclass(frozen=True)
class Attachment:
    id: str
    name: str
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Brief:
    """One message.

    Attributes:
        sentences: Its words, sentence by sentence. Their places refer to `text`.
        stated: What the person's earlier messages gave for this tool, as part of a request.
        results: What has been calculated in answer to it so far.
        earlier: The messages before it, the oldest first.
        split: Gives the sentences of a text with one more file of the vocabulary; see `knowing`.
        topic: The state of the tool's `Topic` after this message, if it has one.
        pending: Entries for the journal that code has just read back, and that wait for the person's "yes".
        conversation: Its id, which no other conversation has.
        tools: The names of those that may answer it.
    """

    text: str
    lang: Lang
    sentences: Sequence[Sequence[Word]]
    stated: Mapping[str, Any] = field(default_factory=dict)
    files: Sequence[Attachment] = ()
    results: Sequence[Envelope] = ()
    earlier: Sequence["Brief"] = ()
    split: Callable[[str, str], Sequence[Sequence[Word]]] | None = None
    topic: Any = None
    pending: Sequence[Mapping[str, Any]] = ()
    conversation: str = ""
    tools: Sequence[str] = ()

    def knowing(self, book: str) -> "Brief":
        """With the words of one more book tagged too."""
        if not self.split:
            return self
        return replace(
            self, sentences=self.split(self.text, book), earlier=[each.knowing(book) for each in self.earlier]
        )

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence]

    @property
    def quantities(self) -> list[Word]:
        return [word for word in self.words if word.value is not None]

    def quote(self, word: Word) -> str:
        return self.text[word.start : word.end]


@dataclass(frozen=True)
class Reading:
    """What a reader made of a brief. It never guesses: what it cannot place for certain is `unread`.

    Attributes:
        values: Part of a request: what was stated before, with this message laid over it.
        unread: Quantities and requirements of the message that `values` does not account for.
        questions: What to ask the person before the tool can run, in their language.
        understood: `values` in their words.
        further: More requests that the message makes, to be run after the first, all or none.
        is_open: The message is not wholly read, so an entry for the journal waits for the person's "yes".
        supplied: Laid over a model's call of the tool, as the model cannot know them: a game's seed, for one.
        must_run: The call moves the topic on, so no reply goes out without it, and code's own text is sent whole.
    """

    values: Mapping[str, Any]
    unread: Sequence[Word] = ()
    questions: Sequence[str] = ()
    understood: str = ""
    further: Sequence[Mapping[str, Any]] = ()
    is_open: bool = False
    supplied: Mapping[str, Any] = field(default_factory=dict)
    must_run: bool = False
