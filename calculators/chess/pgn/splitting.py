"""Cuts a stream of lines into games, without a board."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from calculators.chess.pgn.tokens import TOKEN

_LONGEST_QUOTATION = 200
"""Lines that a comment may go on for after a tag in it. Beyond that it was left open, and the tag began a game."""
_TAG_LINE = re.compile(r'[\s\ufeff]*+\[\w++\s*+"')
_ONLY_MOVES = re.compile(r"(?: [a-hKQRBNx2-9+\#=.?! 0] | (?<= \w ) 1 | 1 (?= \d ) | O (?: -O )+ )++ \n", re.VERBOSE)
"""Such a line can neither end a game nor begin one."""
_BRACE = re.compile("[{}]")
_LIKE_A_GAME = re.compile(r'(?<! [a-z]{2} ) [a-hасе] [1-8] (?! \d ) | [O0]-[O0] | \[ \w+ \s* " | " \s* \]', re.VERBOSE)


@dataclass
class _Draft:
    parts: list[str] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    depth: int = 0
    has_moves: bool = False
    numbered: bool = False
    ended: bool = False

    def is_ended_by(self, token: re.Match[str], starts_line: bool, after_gap: bool) -> bool:
        """Moves that go on after a result stay in the game, so that the reader refuses it and does not cut it short."""
        if token.lastgroup in ("tag", "broken_tag") or (token.lastgroup == "empty_tag" and starts_line):
            return self.has_moves or self.ended or token["name"] in self.tags
        if token["count"] == "1" and token["dots"].strip() in ("", ".") and not self.depth:
            return self.ended or (self.has_moves and after_gap and starts_line)
        return bool(token["word"]) and self.ended and starts_line and not self.numbered and not self.tags

    def note(self, token: re.Match[str]) -> None:
        match token.lastgroup:
            case "tag":
                self.tags.add(token["name"])
            case "open":
                self.depth += 1
            case "close":
                self.depth = max(self.depth - 1, 0)
            case "result" if not self.depth:
                self.ended = True
            case "number":
                self.numbered = True
            case "word":
                self.has_moves = True


def split_games(lines: Iterable[str]) -> Iterator[str]:
    """The text of each game, sound or not. Lines may come with or without their ends.

    >>> list(split_games(["1. e4 e5 1-0", "1. d4 *"]))
    ['1. e4 e5 1-0\\n', '1. d4 *\\n']
    """
    source = (line.rstrip("\r\n") + "\n" for line in lines)
    draft, in_comment, after_gap, blank = _Draft(), False, False, True
    ahead: list[str] = []
    quoting = has_games = False
    while line := ahead.pop() if ahead else next(source, ""):
        if in_comment and not quoting and _TAG_LINE.match(line):
            in_comment = quoting = _closes_soon(line, ahead, source)
        if draft.has_moves and draft.numbered and not in_comment and _ONLY_MOVES.fullmatch(line):
            draft.parts.append(line)
            after_gap = line.isspace()
            continue
        begin = position = 0
        if in_comment:
            if not (position := line.find("}") + 1):
                draft.parts.append(line)
                continue
            in_comment = quoting = False
        for index, token in enumerate(TOKEN.finditer(line, position)):
            if draft.is_ended_by(token, index == position == 0, after_gap):
                if not _is_title(text := _text([*draft.parts, line[begin : token.start()]]), draft):
                    yield text
                draft, begin, has_games = _Draft(), token.start(), True
            draft.note(token)
            in_comment = token.lastgroup == "comment" and not token[0].endswith("}")
            blank = blank and not in_comment and token.lastgroup in ("comment", "remark")
        draft.parts.append(line[begin:])
        after_gap = line.isspace()
    if not blank and not (has_games and _is_title(_text(draft.parts), draft)):
        yield _text(draft.parts)


def _is_title(text: str, draft: _Draft) -> bool:
    """Words between games, with no tag and nothing like a move."""
    return not draft.tags and not _LIKE_A_GAME.search(text)


def _closes_soon(line: str, ahead: list[str], source: Iterator[str]) -> bool:
    """Whether the next brace is a closing one. Lines that are read for this go on the stack `ahead`."""
    seen, brace = [], _BRACE.search(line)
    for following in () if brace else chain((ahead.pop() for _ in range(len(ahead))), source):
        seen.append(following)
        if (brace := _BRACE.search(following)) or len(seen) == _LONGEST_QUOTATION:
            break
    ahead.extend(reversed(seen))
    return brace is not None and brace[0] == "}"


def _text(parts: list[str]) -> str:
    return "".join(parts).replace("\ufeff", "").strip() + "\n"
