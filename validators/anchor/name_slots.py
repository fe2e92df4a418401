"""Slots that take the name of a thing. They never take what the book lists as `never_name`."""

from collections.abc import Iterator, Sequence

from validators.anchor.books import Slot
from validators.anchor.message import Filling, Message

_LONGEST_NAME = 4
_LONGEST_ABBREVIATION = 4
_ADVERB_ENDINGS = ("ly", "ment")
_NOUN_PHRASE = ("NOUN", "ADJF")


def _may_name(message: Message, at: int) -> bool:
    piece = message.pieces[at]
    if not piece.is_word or message.is_a("never_name", at):
        return False
    return not piece.morphology.grammar or any(map(piece.morphology.can_be, (*_NOUN_PHRASE, "PRTF")))


def _is_name_word(message: Message, at: int) -> bool:
    """A dictionary without parts of speech cannot tell a noun from a verb, so there the book must list the word."""
    forms, written = message.pieces[at].morphology, message.quote(at, at + 1)
    is_noun = bool(forms.grammar) and not forms.grammar[0].isdisjoint(_NOUN_PHRASE)
    # Much switchgear goes by an abbreviation.
    is_abbreviation = forms.can_be("Abbr") or (written.isupper() and len(written) <= _LONGEST_ABBREVIATION)
    return message.is_a("name_word", at) or (is_noun and not is_abbreviation)


def name(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    pieces, unknown, words = message.pieces, list[int](), list[int]()
    for place in range(at, min(at + _LONGEST_NAME, len(pieces))):
        if words and message.is_a("name_link", place):
            continue
        if not _may_name(message, place):
            return
        words.append(place)
        if not _is_name_word(message, place):
            unknown.append(place)
        is_guess = (
            _is_plural(message, words)
            if slot.kind == "name"
            else slot.kind == "counted" and not _suits_a_count(message, words)
        )
        for end in (place + 1, *message.ends_of("name_number", place + 1)):
            yield Filling(end, message.quote(at, end), is_guess, tuple(unknown))


def _is_plural(message: Message, words: Sequence[int]) -> bool:
    """Where there are cases the first word decides, as those after it may be its genitives."""
    if any(message.is_a("one_thing", place) or message.quote(place, place + 1).isupper() for place in words):
        return False
    heads = words[:1] if message.pieces[words[0]].morphology.grammar else words
    forms = [message.pieces[place].morphology for place in heads]
    return any(each.is_plural and not each.can_be("Fixd") for each in forms)


def _suits_a_count(message: Message, words: Sequence[int]) -> bool:
    """ "80 room hotel" and "9 этажное здание" count no hotels and no buildings."""
    first = message.pieces[words[0]].morphology
    if first.grammar:
        return first.can_be("gent") or first.can_be("plur")
    return any(message.pieces[place].morphology.is_plural for place in words)


def noun(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if not _may_name(message, at) or message.is_a("small_talk", at):
        return
    if slot.kind == "noun":
        yield Filling(at + 1, message.quote(at, at + 1), unknown=(at,))
    elif _suits_a_count(message, [at]):
        is_alive = message.pieces[at].morphology.can_be("NOUN", "anim")
        yield Filling(at + 1, message.quote(at, at + 1), unknown=() if is_alive else (at,))


def adverb(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    piece = message.pieces[at]
    if piece.is_word and (piece.morphology.can_be("ADVB") or piece.token.word.endswith(_ADVERB_ENDINGS)):
        yield Filling(at + 1, piece.token.word, unknown=(at,))
