"""Finds the FENs and the moves that a text names, before any board is consulted."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from specs.brief import Word
from specs.language.moves import FIGURINES, RUSSIAN_TYPING

FEN = re.compile(
    r"""
    (?<! [\w/] ) (?: [pnbrqkPNBRQK1-8]{1,9} / ){5,9} [pnbrqkPNBRQK1-8]{1,9}
    (?: \ + [wb] \b (?: \ + (?: - | [KQkqA-Ha-h]{1,4} ) \ + (?: - | [a-h][36] ) (?: \ + \d{1,3} \ + \d{1,4} \b )?
                      | \ + [KQkq]{1,4} \b )? )?
    """,
    re.VERBOSE,
)
MOVE = re.compile(
    r"""
    (?<! [\w/] )
    (?: (?P<number> \d{1,3} ) \ ? (?P<dots> \. (?: \ ? \.{2,3} )? | … ) \s{0,3} )?
    (?P<move>
        (?: [0OoО] - [0OoО] (?: - [0OoО] )?
          | (?: [КK][рp] | [KQRBNDTFCPkqrnФЛСКфлк♔-♟] )? [a-hасе]? [1-8]? [-–x:×х]? [a-hасеA-HАЕ] [1-8]
            (?: [=/]? [QRBNDTFCqrbnФЛСК♔-♟] )?
          | [A-ZА-Я♔-♟] x? [a-z] \d{1,2} )      # mistyped: to skip it would put the question on the move before
        (?: \+{1,2} | \# )? )
    (?! \w )
    """,
    re.VERBOSE,
)
PGN_EXTRAS = re.compile(
    r"""
      \[ (?! FEN ) \w{1,30} \ " [^"\n]{0,300} " \]      # a header
    | \{ [^{}"]{0,2000} \}                              # a comment
    | \$ \d{1,3} \b                                     # an annotation
    | \b (?: 1-0 | 0-1 | 1/2-1/2 ) \b
    """,
    re.VERBOSE,
)
_SQUARE = re.compile(r"[a-h][1-8]")
_BETWEEN_MOVES = re.compile(r"(?: [\s,;.…] | (?<! \s ) [!?]+ | e\.p\. )*", re.VERBOSE)
_VARIATION = re.compile(r"[!?\s]* \( (?= \s* \d+ \s? \. )", re.VERBOSE)
_BRACKET = re.compile(r"[()]")
_FIGURINE_OF = {piece: figurine for figurine, piece in FIGURINES.items()}
_LONGEST_PHRASE = 6
_LONGEST_LEAD = 12


@dataclass(frozen=True)
class Mention:
    """A move, or a FEN.

    Attributes:
        spellings: As `read_move` takes it. "I castled" has two.
        ply: Half-moves before it, if it is numbered.
        square: Set if it may only say where a piece stands: "f7", "конь на f6".
    """

    start: int
    end: int
    quote: str
    spellings: tuple[str, ...]
    ply: int | None = None
    square: str | None = None
    piece: str | None = None
    is_fen: bool = False


@dataclass(frozen=True)
class Run:
    """A FEN, or moves with no words between them. `cues` are what the words around say of it."""

    mentions: Sequence[Mention]
    cues: frozenset[str] = frozenset()

    @property
    def first(self) -> Mention:
        return self.mentions[0]

    @property
    def is_anchor(self) -> bool:
        """Whether it needs no position from elsewhere."""
        return self.first.is_fen or self.first.ply == 0


def runs_in(text: str, words: Sequence[Word] = ()) -> list[Run]:
    """
    >>> [[mention.quote for mention in run.mentions] for run in runs_in("1.e4 {ok} e5 (1...c5) 2.Фh5, or Cf3")]
    [['1.e4', 'e5', '2.Фh5'], ['Cf3']]
    """
    text = _without_variations(PGN_EXTRAS.sub(_blank, text))
    fens = [Mention(*found.span(), found[0], (found[0],), is_fen=True) for found in FEN.finditer(text)]
    text = FEN.sub(_blank, text) if fens else text
    starts = [word.start for word in words]
    moves = [*_moves(text, words, starts), *_castlings(text, words)]
    groups: list[list[Mention]] = []
    expected: int | None = None
    for mention in sorted(fens + moves, key=lambda mention: mention.start):
        if groups and _goes_on(text, groups[-1][-1], mention, expected):
            groups[-1].append(mention)
        else:
            groups.append([mention])
            expected = None
        ply = expected if mention.ply is None else mention.ply
        expected = None if ply is None else ply + 1
    runs, done = [], 0
    for group in groups:
        at, past = bisect_left(starts, group[0].start), bisect_left(starts, group[-1].end)
        cues = _cues(words[max(done, at - _LONGEST_LEAD) : at], words[past : past + 4])
        if "after" in cues and text.count(",", group[0].start, group[-1].start) == 1 and _is_set_off(text, group):
            runs += [Run(group[:-1], cues), Run(group[-1:])]
        else:
            runs.append(Run(group, cues))
        done = past
    return runs


def _is_set_off(text: str, group: Sequence[Mention]) -> bool:
    """Whether a comma parts the last move from those that lead up to it: "After 1.e4 e5, Qh5?"."""
    return len(group) > 2 and "," in text[group[-2].end : group[-1].start]


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _without_variations(text: str) -> str:
    """A numbered line in brackets right after a move was not played."""
    if not _VARIATION.search(text):
        return text
    letters, done = list(text), 0
    for move in MOVE.finditer(text):
        if move.start() >= done and (opened := _VARIATION.match(text, move.end())):
            while opened:
                depth, start, done = 1, opened.end() - 1, len(text)
                for bracket in _BRACKET.finditer(text, opened.end()):
                    if not (depth := depth + (1 if bracket[0] == "(" else -1)):
                        done = bracket.end()
                        break
                letters[start:done] = " " * (done - start)
                opened = _VARIATION.match(text, done)
    return "".join(letters)


def _goes_on(text: str, last: Mention, mention: Mention, expected: int | None) -> bool:
    if last.is_fen or mention.is_fen or mention.ply not in (None, expected):
        return False
    gap = text[last.end : mention.start]
    ends_sentence = mention.ply is None and gap.startswith((". ", ".\n"))
    return not ends_sentence and bool(_BETWEEN_MOVES.fullmatch(gap))


def _moves(text: str, words: Sequence[Word], starts: Sequence[int]) -> list[Mention]:
    mentions: list[Mention] = []
    for found in MOVE.finditer(text):
        ply = 2 * (int(found["number"]) - 1) + (found["dots"] != ".") if found["number"] else None
        mention = Mention(*found.span(), found[0], (found["move"],), ply)
        square = found["move"].lower().translate(RUSSIAN_TYPING).rstrip("+#")
        if ply is not None or not _SQUARE.fullmatch(square):
            mentions.append(mention)
            continue
        at = bisect_left(starts, mention.start)
        lead = words[max(0, at - _LONGEST_PHRASE) : at]
        if worded := _in_words(text, replace(mention, spellings=(square,), square=square), lead):
            while mentions and mentions[-1].end > worded.start:
                mentions.pop()
            mentions.append(worded)
    return mentions


def _in_words(text: str, bare: Mention, lead: Sequence[Word]) -> Mention | None:
    """A square with the words that lead up to it: "queen to g4", "knight takes pawn on e5", "e2 to e4"."""
    phrase: list[Word] = []
    for word in reversed(lead):
        is_origin = _SQUARE.fullmatch(word.text) and phrase and phrase[0].has("chess_link.to", "chess_link.either")
        if not (is_origin or word.has("piece", "chess_link", "link.from", "link.to")):
            break
        phrase.insert(0, word)
    takes = next((at for at, word in enumerate(phrase) if word.has("chess_link.takes")), None)
    # After "takes" comes the victim, not the mover.
    movers = [at for at, word in enumerate(phrase[:takes]) if word.has("piece")]
    origins = [word for word in phrase[:takes] if _SQUARE.fullmatch(word.text)]
    if not phrase:
        return bare
    goes = takes is not None or phrase[-1].has("chess_link.to")
    if not goes and phrase[-1].has("chess_link.place"):
        return None
    if origins and not (movers or any(word.has("link.from") for word in phrase) or phrase[-1].has("chess_link.to")):
        origins = []
    if not (movers or origins):
        if takes is not None:
            spellings = tuple(f"{figurine}x{bare.square}" for figurine in _FIGURINE_OF.values())
            return Mention(phrase[takes].start, bare.end, text[phrase[takes].start : bare.end], spellings)
        return None if phrase[-1].has("chess_link.either") else bare
    piece = phrase[movers[-1]].tagged("piece") if movers else None
    start = phrase[movers[-1]].start if movers else origins[-1].start
    origin = origins[-1].text if origins and origins[-1].start >= start else ""
    spelling = f"{_FIGURINE_OF[piece] if piece else ''}{origin}{'' if takes is None else 'x'}{bare.square}"
    square = None if goes or origin else bare.square
    return Mention(start, bare.end, text[start : bare.end], (spelling,), square=square, piece=piece)


def _castlings(text: str, words: Sequence[Word]) -> Iterator[Mention]:
    for at, word in enumerate(words):
        if "chess_castle.any" not in word.tags or text[word.start] == " ":
            continue
        near = words[max(0, at - 2) : at + 4]
        if any(other.has("cue.not") for other in near if other.start < word.start):
            continue
        is_long = any(other.has("chess_castle.long") for other in near)
        is_short = any(other.has("chess_castle.short") for other in near)
        spellings = ("O-O", "O-O-O") if is_long == is_short else ("O-O-O",) if is_long else ("O-O",)
        yield Mention(word.start, word.end, text[word.start : word.end], spellings)


def _cues(lead: Sequence[Word], tail: Sequence[Word]) -> frozenset[str]:
    """`own`, `opponent`, `then`, `opening`; `after` for moves that only lead up; `instead` for an
    alternative, and `aside` for the move that it replaces."""
    lead = lead[max((at + 1 for at, word in enumerate(lead) if word.text in ".!?"), default=0) :]
    tail = tail[: next((at for at, word in enumerate(tail) if word.text in ".!?,"), len(tail))]
    cues = {cue for cue in ("then", "opening") if any(word.has(f"chess_cue.{cue}") for word in lead)}
    if any(word.has("chess_cue.opening") for word in tail):
        cues.add("opening")
    # "My queen" says whose the piece is, not whose the move is.
    owners = [word for word, following in pairwise(lead) if following.has("piece")]
    if speakers := [word for word in lead if word.has("chess_cue.own", "chess_cue.opponent") and word not in owners]:
        cues.add("own" if speakers[-1].has("chess_cue.own") else "opponent")
    elif any(word.has("chess_cue.answer") for word in lead):
        cues.add("opponent")
    if any(word.has("chess_cue.instead", "cue.replace", "role.best") for word in (*lead, *tail)):
        cues.add("instead")
    if lead and lead[-1].has("chess_cue.after"):
        cues.add("after")
    elif lead and lead[-1].has("chess_cue.or"):
        cues.add("instead")
    elif lead and _sets_aside(lead[-2:]):
        cues |= {"aside", "instead"}
    return frozenset(cues)


def _sets_aside(lead: Sequence[Word]) -> bool:
    """Whether the words end in "instead of", "rather than", "вместо" or "au lieu de"."""
    last = lead[-1]
    if last.has("chess_cue.than") or (last.has("role.aside") and " " in last.text):
        return True
    return last.has("chess_link.of") and lead[0].has("chess_cue.instead", "role.best")
