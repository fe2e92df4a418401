"""Finds what is no prose: leaks, links, norms, designations, and marks whose digits are no quantities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from specs.language.plain import PlainText

LEAK = re.compile(
    r"""
    (?= [<\[{$%"TXNul] ) (?:
      </? (?i: think | reason | thought | scratchpad | analysis | reflection | tool | function | system | assistant )
        [^<>\n]{0,80} >
    | <\| [^|\n]{1,40} \|>  |  \[/?INST\]
    | \{\{ [^{}\n]{0,80} \}\}  |  \$?\{ [^\W\d] [\w.\[\] ]{0,60} \}  |  %\( \w+ \)s                   # template slots
    | \{ \s{0,20} ["'] [^"'\n]{1,60} ["'] \s{0,3} : [^\n]{0,400}                                     # JSON
    | " \w{1,40} " \s? : \s? (?: ["\[{\d] | true | false | null ) [^\n]{0,400}
    | (?<! [\w\]] ) \[ (?! (?i: pass | fail | info | ok | x ) \] ) [^\W\d] [^\[\]\n\d]{2,60} \] (?! \( )  # [name]
    | < [^\W\d]{3,20} (?: [ _] [^\W\d]{1,20} ){0,4} >
    | \b (?: TODO | TBD | XXX+ | undefined | NaN | lorem\ ipsum ) \b
    )
    """,
    re.VERBOSE,
)
LINK = re.compile(
    r"""
      (?: \b https?:// | \b www\. | (?<! \w ) /v1/ ) [^\s<>()\[\]"'«»]* [^\s<>()\[\]"'«».,;:!?]
    | (?<! [\w.@-] ) [\w.@-]{1,80} \. (?: com | org | net | io | ru | рф | info | gov | edu | fr ) \b
      (?: / [\w/.-]*\w )?
    """,
    re.VERBOSE,
)
FILE = re.compile(
    r"""
      (?<! [\w.-] ) [\w-]{1,60}
      \. (?: pdf | dxf | dwg | svg | png | jpg | xlsx? | csv | json | ifc | pgn | docx? | txt | zip | rvt ) \b
    | \b [rsf]_[0-9a-f]{8,} \b      # an id
    """,
    re.VERBOSE,
)
NORM = re.compile(
    r"""
    (?<! \w ) (?= [A-ZА-Я§] | [\w.]{1,10} \ ? [№A-Z\d] )
    (?: (?P<body> GOST | ГОСТ | SNiP | СНиП | PUE | ПУЭ | PTEEP | ПТЭЭП | IEC | МЭК | CEI | ISO | IEEE | NEC | NFPA
                | DIN | IBC | SanPiN | СанПиН | FIDE | ФИДЕ | Eurocode | OSHA | ЖК(?:\ РФ)?
                | (?: SP | СП | СН | NF | EN | BS | РД | ФЗ ) (?= [ -]?(?:[A-ZР]\ ?)?\d ) )
        (?! [^\W\d] ) (?: [ -]? (?: [A-ZР]{1,2} \ ? )? (?P<number> \d+ (?: [.-]\d+ ){0,5} ) )?
      | (?: (?i: clauses? | articles? | art\. | paragraphs? | chapter | table | tableau | annex | alinéa | chapitre
               | decree | décret | пункт\w{0,2} | пп?\. | стать\w{1,2} | ст\. | табл\w{0,4}\.? | глав[аеы]
               | раздел\w{0,2} | приказ\w{0,2} )
          | § | (?i: section ) (?= \ \d+[.(]\w ) )
        \ ? (?: №\ ? )? (?P<clause> (?: [A-Z]\.? )? \d+ (?: [.-]\d+ ){0,5} ) (?: \(\w\) )?
      | (?P<named> (?: [A-Z][a-z]{2,20} \  ){1,4} (?: Code | Standard | Act | Regulations? | Directive | Handbook ) \b )
    )
    """,
    re.VERBOSE,
)
DESIGNATION = re.compile(
    r"(?<! [\w-] ) (?P<letters> \d? [A-ZА-Я]{2,6} [a-zа-я]{0,3} ) - (?P<numbers> \d+ (?: [/.,] \d+ ){0,5} ) (?! \w )",
    re.VERBOSE,
)
MARK = re.compile(
    r"""
      ^ [ >#]{0,8} \d{1,2} [.)] (?= \ )                                                       # an item of a list
    | \b (?= \w{1,5}\ \d | [\dY½] )
      (?: (?i: step | шаг | étape | tip | move | ход | coup ) \ \d{1,3} (?! [\d%] | [.,]\d | \ % )
           | (?<! [.,] ) \d{1,3} (?: st | nd | rd | th | er | re | ème | e | -м | -?(?: й | я | го | ой | ю ) ) \b
           | (?: \d{1,3}QF | [23]D | Yn-\d{1,2} | 1:\d{1,4} ) \b
           | (?: 1-0 | 0-1 | ½-½ | 1/2-1/2 ) (?! [\w-] ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
LETTER_FOR_DIGIT = re.compile(
    r"""
    (?= [\dlIЗ] ) \b (?: \d{1,9} [OoОоΟlIЗ]{1,3} \d{1,9} | \d{1,9} [OОΟЗ]{1,3} | [lI] \d{2,9} | З \d{1,9} )
    (?: [.,]\d+ )? (?! [^\W\d] )
    """,
    re.VERBOSE,
)


class Form(Enum):
    LEAK = auto()
    LINK = auto()
    FILE = auto()
    NORM = auto()
    DESIGNATION = auto()
    MARK = auto()
    DISGUISED_NUMBER = auto()


_IN_ANY_ADDRESS = re.compile(r"[./_][^\W\d]|_\d|://")
_PATTERNS = (
    (Form.LEAK, LEAK),
    (Form.LINK, LINK),
    (Form.FILE, FILE),
    (Form.NORM, NORM),
    (Form.DESIGNATION, DESIGNATION),
    (Form.MARK, MARK),
    (Form.DISGUISED_NUMBER, LETTER_FOR_DIGIT),
)


@dataclass(frozen=True)
class Stretch:
    form: Form
    match: re.Match[str]

    @property
    def start(self) -> int:
        return self.match.start()

    @property
    def end(self) -> int:
        return self.match.end()


def find_stretches(plain: PlainText) -> Iterator[Stretch]:
    """In the order of the text. Where two overlap, the earlier wins, and then the graver."""
    patterns = [
        pair for pair in _PATTERNS if pair[0] not in (Form.LINK, Form.FILE) or _IN_ANY_ADDRESS.search(plain.text)
    ]
    found = [Stretch(form, match) for form, pattern in patterns for match in pattern.finditer(plain.text)]
    done = 0
    for stretch in sorted(found, key=lambda stretch: stretch.start):
        if stretch.start >= done:
            done = stretch.end
            yield stretch
