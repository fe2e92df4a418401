"""Reads a reply into sentences of clauses, whose tokens are words, quantities and chess moves."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from specs.contract import Lang
from specs.language.clauses import Sentence, sentences_of
from specs.language.lexicon import Lexicon
from specs.language.moves import MOVE_NUMBER, Move, find_notation
from specs.language.plain import PlainText
from specs.language.quantities import Quantity, with_quantities
from specs.language.tokens import Token, lexicon_of, tokenize
from validators.reply.surface import Stretch, find_stretches

SUBJECT_GROUPS = ("thing.", "aspect.", "mode.", "item.")

_PIECE_MOVE = re.compile(r"[^\s\d][a-hасе][1-8]")
_LEADS = frozenset({"sense.fix", "mode.alternative"})
"""What introduces a list, "Fix:", also governs its items."""
_ROMAN = {"I": 1, "II": 2, "III": 3}


@dataclass(frozen=True)
class ReplyText:
    plain: PlainText
    lang: Lang
    stretches: Sequence[Stretch]
    sentences: Sequence[Sentence]

    def tokens(self) -> Iterator[Token]:
        return (token for sentence in self.sentences for clause in sentence.clauses for token in clause.tokens)


def subjects(tags: Collection[str]) -> frozenset[str]:
    return _subjects(frozenset(tags))


@lru_cache(maxsize=4096)
def _subjects(tags: frozenset[str]) -> frozenset[str]:
    return frozenset(tag for tag in tags if tag.startswith(SUBJECT_GROUPS))


def read(
    plain: PlainText,
    lang: Lang,
    names: Sequence[Lexicon] = (),
    numbers: Collection[str] = (),
    *,
    chess: bool = True,
    quotes: Collection[str] = (),
) -> ReplyText:
    """`names` and `numbers` are what the results call their own items. Without `chess`, bare squares are no moves.

    `quotes` are passed over unread, where they stand as whole words.
    """
    text, stretches = plain.text, list(find_stretches(plain))
    islands = [Token(stretch.start, stretch.end, "") for stretch in stretches]
    for quote in sorted(quotes, key=len, reverse=True):
        islands += [Token(*found.span(), "") for found in re.finditer(rf"(?<!\w){re.escape(quote)}(?!\w)", text)]
    for written in find_notation(plain, lang) if chess or _PIECE_MOVE.search(text) else ():
        if chess or (written.pieces and written.on_board):
            number = MOVE_NUMBER.search(text, max(written.start - 10, 0), written.start)
            # At the start of a line, "1. " may as well number a list.
            is_numbered = bool(
                number and not (number[0].endswith(". ") and text[number.start() - 1 : number.start()] in ("", "\n"))
            )
            start = number.start() if number and is_numbered else written.start
            islands.append(Move(start, written.end + len(written.mark), "", written=written, is_numbered=is_numbered))
    tokens: list[Token] = []
    done, lexicons = 0, [lexicon_of(lang), *names]
    for island in (*sorted(islands, key=lambda island: island.start), Token(len(text), len(text), "")):
        if island.start >= done:
            tokens += tokenize(text, done, island.start, lexicons)
            tokens += [island] if island.end > island.start else []
            done = island.end
            if isinstance(island, Move) and island.written.mark and text[done + 1 : done + 2].isupper():
                tokens.append(Token(done, done, "."))
    tokens = list(_named(with_quantities(tokens, text, lang), text, numbers))
    return ReplyText(plain, lang, stretches, list(sentences_of(tokens, text, _LEADS)))


def _named(tokens: Sequence[Token], text: str, numbers: Collection[str]) -> Iterator[Token]:
    """Tells numbers that name an item ("room 101") from counts, and finds counts in other forms ("category II")."""
    listing = False
    for at, token in enumerate(tokens):
        if isinstance(token, Quantity):
            before = tokens[at - 1] if at else token
            is_name = listing or "noun.numbered" in before.tags or before.word in ("|", "\n") or len(token.word) > 2
            if listing := (is_name and token.unit is None and token.word in numbers):
                token = Token(token.start, token.end, token.word, frozenset({"item", f"item.#{token.word}"}))
        elif "counted" in token.tags:
            count, subject = (token.tagged("counted") or "").split()
            yield Quantity(
                token.start, token.end, token.word, readings=((float(count), 0),), number_end=token.end, in_words=True
            )
            token = Token(token.start, token.end, token.word, frozenset({subject, "noun.countable"}))
        elif "ordinal" in token.tags or token.word in ("i", "ii", "iii"):
            rank = _ROMAN.get(text[token.start : token.end]) or int(token.tagged("ordinal") or 0)
            if rank and any("thing.category" in other.tags for other in tokens[max(at - 1, 0) : at + 2]):
                token = Quantity(token.start, token.end, token.word, readings=((rank, 0),), number_end=token.end)
        else:
            listing = listing and (token.word in (",", "–") or "break.and" in token.tags)
        yield token
