"""Slots that take a person's name, or a few words of theirs such as a reason.

| Kind            | Is for                                                                                     |
|-----------------|--------------------------------------------------------------------------------------------|
| `person.listed` | A place where a thing may stand too: "5 stars for Minecraft". Only first names are read    |
| `person.alone`  | A whole message. What is no first name is a guess                                          |
| `text.bare`     | Words that nothing introduces. They are fewer, and the only small ones are `in_bare_text`  |

They go by the book's `first_name`, `never_name`, `never_text`, and `involving`, after which a text may name someone.
"""

from collections.abc import Iterator

from specs.language.lemmas import has_cases, is_first_name, nominative, nominatives
from validators.anchor.books import Slot
from validators.anchor.message import Filling, Message

_LONGEST_TEXT, _LONGEST_BARE_TEXT = 10, 4
_LISTED, _ALONE = "listed", "alone"


def text(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    is_bare, unknown = slot.kind == "text.bare", []
    for place in range(at, min(at + (_LONGEST_BARE_TEXT if is_bare else _LONGEST_TEXT), len(message.pieces))):
        piece = message.pieces[place]
        if is_bare and message.is_a("never_name", place) and not message.is_a("in_bare_text", place):
            return
        if not piece.token.word[0].isalnum() or message.is_a("never_text", place):
            return
        if piece.quantity and piece.quantity.value < 0:
            return
        if _is_listed(message, place):
            if place == at or not message.is_a("involving", place - 1):
                unknown.append(place)
        elif piece.is_word and not piece.morphology.is_known:
            unknown.append(place)
        if not message.is_a("and", place):
            yield Filling(place + 1, message.quote(at, place + 1), unknown=tuple(unknown))


def person(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    """The name in the nominative, where the dictionary leaves no doubt of it."""
    options, written = set(slot.kind.split(".")[1:]), message.quote(at, at + 1)
    case = min(options - {_LISTED, _ALONE}, default="")
    if not _may_be_name(message, at) or not _may_stand_in(case, written):
        return
    # Of a word that no dictionary has, only a language without cases shows the nominative.
    is_own_word = written.istitle() and not message.pieces[at].morphology.is_known and not has_cases(written)
    is_sure = _is_listed(message, at) or (is_own_word and not options)
    is_guess = _ALONE in options and not is_sure
    unknown = () if is_sure or is_guess else (at,)
    name = nominative(_capitalized(written), case)
    if not _is_joined(message, at):
        yield Filling(at + 1, name, is_guess, unknown)
    if at + 1 < len(message.pieces) and _is_second_name(message, at + 1):
        end = at + 3 if _is_initial_with_a_stop(message, at + 1) else at + 2
        whole = name + message.quote(at, end).removeprefix(written)
        # Two words with no hyphen may be two people.
        yield Filling(end, whole, is_guess, unknown if _is_joined(message, at) else (*unknown, at + 1))


def _may_stand_in(case: str, word: str) -> bool:
    """Books of two alphabets are read together, so a phrase that goes by case must not take "Anya" for a dative."""
    if not has_cases(word):
        return case in ("", "nomn")
    return bool(nominatives(word, case)) or not nominatives(word)


def _capitalized(word: str) -> str:
    return word.capitalize() if word.islower() or word.isupper() else word


def _is_listed(message: Message, at: int) -> bool:
    piece, written = message.pieces[at], message.quote(at, at + 1)
    if not piece.is_word:
        return False
    is_rare_name = written.istitle() and is_first_name(written)
    return piece.morphology.can_be("Name") or is_rare_name or message.is_a("first_name", at)


def _may_be_name(message: Message, at: int) -> bool:
    piece = message.pieces[at]
    if not piece.is_word or message.is_a("never_name", at):
        return False
    if _is_listed(message, at) or not piece.morphology.is_known:
        return True
    if piece.morphology.grammar:
        return piece.morphology.can_be("NOUN", "anim")
    return not message.quote(at, at + 1).islower()


def _is_joined(message: Message, at: int) -> bool:
    """A hyphen and a capital follow, as in Jean-Luc."""
    end = message.pieces[at].token.end
    return message.text[end : end + 1] == "-" and message.text[end + 1 : end + 2].isupper()


def _is_initial_with_a_stop(message: Message, at: int) -> bool:
    token = message.pieces[at].token
    return len(token.word) == 1 and message.text[token.end : token.end + 1] == "."


def _is_second_name(message: Message, at: int) -> bool:
    written = message.quote(at, at + 1)
    return written.istitle() and (len(written) == 1 or _may_be_name(message, at))
