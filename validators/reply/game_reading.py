"""Reads a clause again in the words that sum up games, and finds which player they are said of."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from specs.language.clauses import Clause
from specs.language.lexicon import Lexicon
from specs.language.moves import Move
from specs.language.tokens import Token, tokenize
from specs.vocabulary import entries
from validators.reply.scorecard import Scorecard

_PASSED = frozenset({"light", "not", "times", "more", "fewer"})
NOBODY = Token(0, 0, "")


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    pieces = {tag: entry for tag, entry in entries("reading_chess").items() if tag.startswith("piece.")}
    for tag, entry in {**pieces, **entries("reading_games")}.items():
        lexicon.add_pattern(tag, "|".join(entry.values()))
    return lexicon


def words_of(clause: Clause, text: str, cards: Sequence[Scorecard]) -> list[Token]:
    """Moves stay as they are. A player's name is tagged `who`, and keeps its spelling."""
    words, done = list[Token](), clause.tokens[0].start
    for move in (token for token in clause.tokens if isinstance(token, Move)):
        words += [*tokenize(text, done, move.start, [_lexicon()]), move]
        done = move.end
    words += tokenize(text, done, clause.tokens[-1].end, [_lexicon()])
    return list(_with_names(words, text, cards))


def _with_names(words: Iterable[Token], text: str, cards: Sequence[Scorecard]) -> Iterator[Token]:
    for word in words:
        written = "" if word.tags or isinstance(word, Move) else text[word.start : word.end]
        if written and any(card.named(written) for card in cards):
            yield Token(word.start, word.end, written, frozenset({"who", "name"}))
        elif not written.isascii() and any(card.named(written, declined=True) for card in cards):
            yield Token(word.start, word.end, written, frozenset({"who", "name", "oblique"}))
        else:
            yield word


def player_in(card: Scorecard, subject: Token) -> str:
    if "name" in subject.tags:
        return card.named(subject.word, declined="oblique" in subject.tags) or ""
    return subject.tagged("who") or ""


def first_weighty(words: Iterable[Token]) -> Token | None:
    return next((word for word in words if word.tags.isdisjoint(_PASSED)), None)


def subject_of(words: Sequence[Token], at: int, carried: Token) -> Token:
    """The player just before a word, or else just after it, or else the one that the sentence goes on about."""
    before, after = first_weighty(reversed(words[:at])), first_weighty(words[at + 1 :])
    if before and "who" in before.tags:
        # "Ошибкой белых" after another player's verb is not that player's.
        return after if "slip" in words[at].tags and after and "oblique" in after.tags else before
    if before is None and carried is not NOBODY and not words[at].tags & {"slip", "noun"}:
        return carried
    if after and "who" in after.tags:
        return after
    return carried if before is None else NOBODY
