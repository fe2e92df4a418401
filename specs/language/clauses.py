"""The one splitter of tokens into sentences and clauses."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from specs.language.moves import Move
from specs.language.quantities import Quantity
from specs.language.tokens import NO_TAGS, Token

_SENTENCE_ENDS = frozenset(".!?;\n")
_BREAKS = _SENTENCE_ENDS | frozenset(",:()—–|")
_RULE_ROW = re.compile(r"[ |:-]*-[ |:-]*(?:\n|\Z)")
_LIST_ITEM = re.compile(r"\n{1,2} {0,8}(?:[-•]|\d{1,2}[.)])")
_ABBREVIATION_STOP = re.compile(r"\.(?! \s+ [A-ZА-ЯЁÀ-Ý] | \s* \Z )", re.VERBOSE)
_BETWEEN_SENTENCES = re.compile(
    r"""
      \n \s*+
    | (?<= [.!?…] ) (?<! ^\d\. ) (?<! ^\d\d\. ) (?<! [ (]\d\.\.\. )      # not after the number of an item or a move
      (?! (?<= [ (]\d\. ) \ [KQRBNDTFCКФЛС]р?x?:?[a-h][1-8] \ [KQRBNDTFCКФЛСa-h]р?x?:?[a-h]?[1-8] )
      (?P<closing> [*_"»”)]*+ ) [^\S\n]++ (?= [*_"«“(]*+ \ ? (?: [A-ZА-ЯЁÀ-Ý{] | [a-h][1-8x:] | [^\w\s,;:–—-] ) | \d )
    """,
    re.VERBOSE | re.MULTILINE,
)
_ABBREVIATION = re.compile(r"\b (?i: art | no | табл | ст | пп? | e\.g | i\.e | т\.\ ?е | vs ) \. \Z", re.VERBOSE)
_LONGEST_SENTENCE = 24
"""In clauses. A longer one is cut, which keeps the time linear."""
_LONGEST_CLAUSE = 40


@dataclass(eq=False)
class Clause:
    """`opener` is what parted it from the clause before. In a table, `heading` has its column's tags."""

    opener: str
    tokens: list[Token] = field(default_factory=list)
    heading: frozenset[str] = frozenset()
    tags: set[str] = field(default_factory=set)
    quantities: list[Quantity] = field(default_factory=list)
    has_moves: bool = False


@dataclass(eq=False)
class Sentence:
    clauses: list[Clause] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    is_question: bool = False
    end: int = 0


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where a text that is written with care has its sentences. Each line ends one.

    >>> text = "1. Qg4 is bad! e5 was better (см. табл. 4). Chances: 8.5.\\n- **Why?** Look."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['1. Qg4 is bad!', 'e5 was better (см. табл. 4).', 'Chances: 8.5.', '- **Why?**', 'Look.']
    """
    spans, start = [], 0
    for gap in _BETWEEN_SENTENCES.finditer(text):
        if "\n" in gap[0] or not _ABBREVIATION.search(text, max(gap.start() - 6, 0), gap.start()):
            spans.append((start, gap.start() + len(gap["closing"] or "")))
            start = gap.end()
    trimmed = [(start, text[start:end]) for start, end in (*spans, (start, len(text))) if text[start:end].strip()]
    return [(start + len(own) - len(own.lstrip()), start + len(own.rstrip())) for start, own in trimmed]


def sentences_of(tokens: Sequence[Token], text: str, leads: frozenset[str] = NO_TAGS) -> Iterator[Sentence]:
    """Each row of a Markdown table is a sentence. Tags among `leads` pass from what introduces a list to its items."""
    sentence, clause = Sentence(), Clause("")
    headings: list[frozenset[str]] = []
    cells: list[set[str]] = []
    lead: set[str] = set()
    for token in (*tokens, Token(len(text), len(text), "\n")):
        word = token.word
        is_break = word in _BREAKS or "break" in token.tags
        if not is_break:
            clause.tokens.append(token)
            if token.tags:
                clause.tags |= token.tags
            if isinstance(token, Quantity):
                clause.quantities.append(token)
            elif isinstance(token, Move):
                clause.has_moves = True
            if cells:
                cells[-1] |= token.tags
            if len(clause.tokens) < _LONGEST_CLAUSE:
                continue
        ends_sentence = word in _SENTENCE_ENDS and not (cells and word != "\n")
        if clause.tokens:
            sentence.clauses.append(clause)
            sentence.tags |= clause.tags | clause.heading
        if word == "|":
            cells.append(set())
        if word == "\n":
            if cells and _RULE_ROW.match(text, token.end):
                headings, sentence = (
                    [frozenset(cell) for cell in cells],
                    Sentence([c for c in sentence.clauses if c.quantities]),
                )
            headings, cells = headings if cells else [], []
        if ends_sentence or len(sentence.clauses) >= _LONGEST_SENTENCE:
            sentence.is_question, sentence.end = word == "?", token.end
            if sentence.clauses:
                yield sentence
                introduces = word == ";" or (word == "\n" and not clause.tokens and clause.opener == ":")
                if introduces:
                    lead = sentence.tags & leads
                elif not _LIST_ITEM.match(text, token.start if word == "\n" else token.end):
                    lead = set()
            sentence = Sentence(tags=set(lead))
        opener = "and" if "break.and" in token.tags else word
        kept = clause.opener if not clause.tokens and clause.opener in (":", "|") and not ends_sentence else opener
        clause = Clause(kept, heading=headings[len(cells) - 1] if 0 < len(cells) <= len(headings) else frozenset())


def by_sentence(tokens: Sequence[Token], text: str) -> list[list[Token]]:
    """All the tokens of a message, with its punctuation. A stop that a small letter or a digit follows ends none."""
    stops = {token.start for token in tokens if token.word == ";" or _ABBREVIATION_STOP.match(text, token.start)}
    ends = [sentence.end for sentence in sentences_of([token for token in tokens if token.start not in stops], text)]
    return [
        list(group)
        for _, group in groupby(tokens, lambda token: bisect_left(ends, token.end, hi=max(len(ends) - 1, 0)))
    ]
