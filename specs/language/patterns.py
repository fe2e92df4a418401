"""The one notation in which words and phrases are listed.

| Written         | Means                                                                       |
|-----------------|-----------------------------------------------------------------------------|
| `dorm | hostel` | Either                                                                      |
| `[a,the,] dorm` | One of the choices in brackets. They may be empty, and may end a word       |
| `ктп*`          | Any word that begins so                                                     |
| `этаж$`         | That form alone. Only phrases of briefs need it                             |
| `<people>`      | Anything that the book lists under that name. `<line:one>` doubts a plural  |
| `{people}`      | A value for that slot. `{length_m:m}` also takes a bare number, as metres   |
| `{storeys=2}`   | Nothing in the text: the phrase itself gives that value                     |
| `{?}`           | The phrase is a guess, which the person must confirm                        |
| `{;}`           | What follows is another statement                                           |

Case and accents do not matter. Angle brackets and braces are for the phrases of briefs, whose words also match
all their grammatical forms. There a number in digits also matches its words: `2` takes "two".
`validators/anchor/slots.py` lists the kinds of slot.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

TOKEN = re.compile(
    r"""
      [^\W\d_]++ (?! \d )                       # a plain word, first as the most common
    | (?: [mcмс]?[mм] | ft ) [23] (?! \w )      # m2, typed for m²
    | (?<! \w ) (?! [xх]\d ) [^\W\d_]{1,5} \d{1,4} (?! [\w.,]\d | \w )   # a code: A3, QF1
    | [^\W\d_]+
    | \d+ (?: [.,]\d+ ){0,4}
    | [^\w\s'-] | \n
    """,
    re.VERBOSE,
)
_PART = re.compile(rf"(?P<reference> < [\w:]+ > | \{{ [^{{}}]+ \}} ) | (?:{TOKEN.pattern}) [*$]?", re.VERBOSE)
_CHOICES = re.compile(r"\[([^\]]*)\]")


@lru_cache(maxsize=50_000)
def folded(word: str) -> str:
    """
    >>> folded("Échec"), folded("Чёрные")
    ('echec', 'черные')
    """
    if word == "№":
        return word
    return "".join(char for char in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(char))


def expanded(pattern: str) -> Iterator[str]:
    """
    >>> list(expanded("[a ,]pawn[,s] | rook"))
    ['a pawn', 'a pawns', 'pawn', 'pawns', 'rook']
    """
    for phrase in pattern.split("|"):
        if choice := _CHOICES.search(phrase):
            for option in choice[1].split(","):
                yield from expanded(phrase[: choice.start()] + option + phrase[choice.end() :])
        elif phrase.strip():
            yield phrase.strip()


def parts_of(phrase: str) -> list[str]:
    """
    >>> parts_of("À {Size} <per> ктп*")
    ['a', '{Size}', '<per>', 'ктп*']
    """
    return [part["reference"] or folded(part[0]) for part in _PART.finditer(phrase)]
