"""Compiles a book of phrases into a tree. `specs/language/patterns.py` explains the notation.

A book has three tables: `words`, which phrases refer to by name; `phrases`, each with an example; and `cues`,
which are looked for anywhere in a message. A phrase with no slot is a courtesy. Every book includes
`reading_briefs.toml`, and the file of its own name beside the languages' folders, which holds signs and notations.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import BaseModel

from specs.contract import Lang
from specs.language.patterns import expanded, parts_of
from specs.languages import mixed_with
from specs.units import unit_in_name
from specs.vocabulary import read_book
from validators.anchor.ownership import paths_of
from validators.anchor.plain_phrases import plain_phrases

COMMON, REPLIES = "reading_briefs", "reading_replies"
GUESS, NEXT = "?", ";"
_REFERENCE = re.compile(r"<(\w+)")


@dataclass(frozen=True)
class Reference:
    name: str
    doubts_plural: bool = False


@dataclass(frozen=True)
class Constant:
    slot: str
    value: Any = True


@dataclass(frozen=True)
class Slot:
    """`kind` is one of `slots.py`, or the unit of a bare number. `unit` is the one that the value is wanted in."""

    name: str
    kind: str = ""
    unit: str = ""
    is_whole: bool = False


@dataclass(eq=False)
class Node:
    """`rank` is set where a phrase ends. Of two phrases that match the same words, the earlier one wins."""

    words: dict[str, "Node"] = field(default_factory=dict)
    stems: dict[str, "Node"] = field(default_factory=dict)
    steps: dict[Reference | Constant | Slot, "Node"] = field(default_factory=dict)
    rank: int | None = None


@dataclass(frozen=True, eq=False)
class Book:
    """`patterns` are those of its phrases, by rank. Those of a lenient book may step over an unknown word."""

    phrases: Node
    patterns: list[str]
    words: dict[str, Node]
    cues: dict[str, Node]
    is_lenient: bool = False


@cache
def book_of(name: str, lang: Lang, request: type[BaseModel] | None = None, subject: str = "") -> Book:
    """With a request, its fields give their plain phrases too. `subject` names a tool that has no book."""
    parts = [(own, read_book(book, own)) for book in (name, COMMON) if book for own in (*mixed_with(lang), "")]
    plain = [("", {"phrases": plain_phrases(request, lang, subject)})] if request else []
    return _compiled([*parts, *plain], request)


@cache
def reply_book(name: str, lang: Lang) -> Book:
    """A book for a model's replies. It has the words and cues of `REPLIES`, and none of a brief's."""
    return _compiled([("", read_book(book, own)) for book in (name, REPLIES) for own in (lang, "")], None)


def _compiled(parts: list[tuple[Lang, dict[str, Any]]], request: type[BaseModel] | None) -> Book:
    defined = {(own, word) for own, part in parts for word in part.get("words", ())}
    book = Book(Node(), [], {}, {}, is_lenient=request is not None)

    def scoped(pattern: str, own: Lang) -> str:
        """A language's word order must not take another's words, so its references are to its own."""

        def renamed(reference: re.Match[str]) -> str:
            is_own = own and (own, reference[1]) in defined and ("", reference[1]) not in defined
            return f"<{own}_{reference[1]}" if is_own else reference[0]

        return _REFERENCE.sub(renamed, pattern)

    for own, part in parts:
        for pattern in part.get("phrases", ()):
            _add(book.phrases, scoped(pattern, own), len(book.patterns), request)
            book.patterns.append(pattern)
        for word, pattern in part.get("words", {}).items():
            for key in (word, f"{own}_{word}") if own else (word,):
                _add(book.words.setdefault(key, Node()), scoped(pattern, own), 0, request)
        for cue, pattern in part.get("cues", {}).items():
            _add(book.cues.setdefault(cue, Node()), scoped(pattern, own), 0, request)
    return book


def _add(root: Node, pattern: str, rank: int, request: type[BaseModel] | None) -> None:
    for phrase in expanded(pattern):
        node = root
        for part in parts_of(phrase):
            if len(part) > 2 and part[0] in "<{":
                node = node.steps.setdefault(_step(part, request), Node())
            elif len(part) > 1 and part.endswith("*"):
                node = node.stems.setdefault(part[:-1], Node())
            else:
                node = node.words.setdefault(part, Node())
        if node.rank is None:
            node.rank = rank


@cache
def _step(part: str, request: type[BaseModel] | None) -> Reference | Constant | Slot:
    inner = part[1:-1]
    if part.startswith("<"):
        name, _, option = inner.partition(":")
        return Reference(name, doubts_plural=option == "one")
    if inner in (GUESS, NEXT):
        return Constant(inner)
    if "=" in inner:
        name, _, value = inner.partition("=")
        is_json = value in ("true", "false", "null") or value.lstrip("-")[0].isdigit()
        return Constant(next(_paths(name, request), name), json.loads(value) if is_json else value)
    name, _, kind = inner.partition(":")
    if request and (path := next(_paths(name, request), None)):
        rule = paths_of(request)[path]
        return Slot(path, kind, rule.unit or "", rule.is_whole)
    return Slot(name, kind, unit_in_name(name) or "")


def _paths(name: str, request: type[BaseModel] | None) -> Iterator[str]:
    """A slot may name a field by the end of its path: `cos_phi` for `loads.cos_phi`."""
    paths = paths_of(request) if request else {}
    if name in paths:
        yield name
    yield from (path for path in paths if path.endswith(f".{name}"))
