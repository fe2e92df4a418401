"""Sorts the words of a message into the read, the courtesies and the unread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from specs.contract import Lang
from specs.language.clauses import sentences_of
from specs.language.negation import is_negated
from specs.language.tokens import NO_TAGS, Token, lexicon_of
from specs.phrases import Amount, Heard, Phrase, Unread
from specs.units import scale_of
from validators.anchor.books import GUESS, NEXT, Book
from validators.anchor.matcher import Found, Matcher
from validators.anchor.message import Message
from validators.anchor.pieces import Piece, pieces_of

_STOPS = frozenset(",.;!?\n")
SMALL_TALK = ("time", "money")
_DENIAL = frozenset({"not.before", "not.after"})
# A "not" rules out a choice from further off than a figure: "we don't want any copper", "not two storeys".
_REACH_TO_A_CHOICE, _REACH_TO_A_FIGURE = 4, 2


def hear(book: Book, text: str, lang: Lang, *, has_moves: bool = False) -> Heard:
    """`text` is plain already."""
    pieces = pieces_of(text, lang, has_moves=has_moves)
    matcher = Matcher(book, text, pieces)
    cover, message = matcher.cover(), matcher.message
    read = {place for at, found in cover.items() for place in range(at, found.end) if place not in found.unknown}
    read |= {at for at, piece in enumerate(pieces) if piece.is_mark}
    stating = {at: found for at, found in cover.items() if any(_statements(found)) or (GUESS, True) in found.slots}
    cues = {
        name: [piece.token.start for at, piece in enumerate(pieces) if matcher.matches(tree, at)]
        for name, tree in book.cues.items()
    }
    tokens = list(_outline(message, stating, read, set(cues.get("refusal", ())), lang))
    sentence_of, denied = _structure(tokens, text)

    phrases = []
    for at, found in stating.items():
        start, end = pieces[at].token.start, pieces[found.end - 1].token.end
        phrase = Phrase(start, end, message.quote(at, found.end), {}, sentence_of[start], (GUESS, True) in found.slots)
        phrase = replace(
            phrase, is_denied=start in denied, is_set_off=_is_set_off(pieces, at), has_unread=found.has_unknown_slot
        )
        phrases += [phrase.saying(slots) for slots in _statements(found) if slots] or [phrase]
    return Heard(
        phrases,
        list(_unread(message, stating, read, sentence_of)),
        {name: places for name, places in cues.items() if places},
        dict(_amounts(message)),
    )


def _statements(found: Found) -> list[dict[str, Any]]:
    """A slot whose name begins with an underscore is read and not kept."""
    statements: list[dict[str, Any]] = [{}]
    for slot, value in found.slots:
        if slot == NEXT:
            statements.append({})
        elif slot != GUESS and not slot.startswith("_"):
            statements[-1][slot] = value
    return statements


def _is_set_off(pieces: Sequence[Piece], at: int) -> bool:
    return any(piece.token.word in _STOPS for piece in pieces[max(at - 1, 0) : at])


def _outline(
    message: Message, stating: Mapping[int, Found], read: set[int], refusals: set[int], lang: Lang
) -> Iterator[Token]:
    """The message with each phrase as one token. Only a word that was not read can deny another."""
    grammar, at = lexicon_of(lang, ("reading_grammar",)), 0
    while at < len(message.pieces):
        token = message.pieces[at].token
        if found := stating.get(at):
            kind = "figure" if any(piece.quantity for piece in message.pieces[at : found.end]) else "choice"
            yield Token(token.start, message.pieces[found.end - 1].token.end, "", frozenset({kind}))
            at = found.end
            continue
        tags = grammar.longest([token.word], 0)[1] | (_DENIAL if token.start in refusals else NO_TAGS)
        yield Token(token.start, token.end, token.word, tags - _DENIAL if at in read else tags)
        at += 1


def _structure(tokens: Sequence[Token], text: str) -> tuple[dict[int, int], set[int]]:
    """The number of each token's sentence, and the phrases that are denied, by the places where they start."""
    sentences, denied = list(sentences_of(tokens, text)), set()
    for clause in (clause for sentence in sentences for clause in sentence.clauses):
        for at, token in enumerate(clause.tokens):
            if "figure" in token.tags and is_negated(clause.tokens, at, back=_REACH_TO_A_FIGURE, ahead=0):
                denied.add(token.start)
            if "choice" in token.tags and is_negated(clause.tokens, at, back=_REACH_TO_A_CHOICE):
                denied.add(token.start)
    sentence_of, number = {}, 0
    for token in tokens:
        while number < len(sentences) - 1 and token.start >= sentences[number].end:
            number += 1
        sentence_of[token.start] = number
    return sentence_of, denied


def _unread(
    message: Message, stating: Mapping[int, Found], read: set[int], sentence_of: Mapping[int, int]
) -> Iterator[Unread]:
    """A stretch goes on over courtesies, up to the next phrase or the end of its sentence."""
    stretches, sentence, phrases = [], 0, 0
    for at, piece in enumerate(message.pieces):
        sentence, phrases = sentence_of.get(piece.token.start, sentence), phrases + (at in stating)
        if at not in read:
            stretches.append(((sentence, phrases, piece.token.start in sentence_of), at))
    for (sentence, *_), group in groupby(stretches, lambda pair: pair[0]):
        places = [at for _, at in group]
        first, last = message.pieces[places[0]].token, message.pieces[places[-1]].token
        yield Unread(first.start, last.end, message.quote(places[0], places[-1] + 1), sentence)


def _amounts(message: Message) -> Iterator[tuple[int, Amount]]:
    for at, piece in enumerate(message.pieces):
        quantity = piece.quantity
        if quantity and scale_of(quantity.unit or "")[0] not in SMALL_TALK and not message.is_a("small_talk", at + 1):
            yield quantity.start, Amount(value=quantity.value, unit=quantity.unit)
