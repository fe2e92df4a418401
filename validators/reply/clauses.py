"""Splits plain text into tagged tokens, and those into clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from specs.contract import Lang
from specs.vocabulary import entries
from validators.lexicon import Lexicon, folded
from validators.normalize import PlainText
from validators.reply.notation import Written

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)?|\.{2,}|[^\w\s'-]|\n")
_CLAUSE_ENDS = frozenset(".!?;,\n")


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    word: str
    tags: frozenset[str] = frozenset()
    written: Written | None = None

    def tagged(self, group: str) -> str | None:
        """The member of a group that this token is: `queen` for `piece`."""
        return next((tag.removeprefix(group + ".") for tag in self.tags if tag.startswith(group + ".")), None)


@cache
def _lexicon(lang: Lang) -> Lexicon:
    """Russian and a Latin-script language never clash, and replies mix them."""
    langs = ("ru", "fr" if lang == "fr" else "en")
    return Lexicon((tag, entry[each]) for tag, entry in entries("reading_chess").items() for each in langs)


def split_clauses(plain: PlainText, notation: Sequence[Written], lang: Lang) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token in _tagged(list(_tokens(plain.text, notation)), _lexicon(lang)):
        clauses[-1].append(token)
        if token.word in _CLAUSE_ENDS:
            clauses.append([])
    return clauses


def _tokens(text: str, notation: Sequence[Written]) -> Iterator[Token]:
    done = 0
    for written in (*notation, None):
        for word in _TOKEN.finditer(text, done, written.start if written else len(text)):
            yield Token(word.start(), word.end(), folded(word[0]))
        if written:
            yield Token(written.start, written.end, "", written=written)
            done = written.end


def _tagged(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Token]:
    words, at = [token.word for token in tokens], 0
    while at < len(tokens):
        end, tags = lexicon.longest(words, at)
        yield Token(tokens[at].start, tokens[end - 1].end, " ".join(words[at:end]), tags) if tags else tokens[at]
        at = end
