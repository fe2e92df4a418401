"""What a review or a progress report says of the players. A test gives None where the result has no say."""

import re
from collections.abc import Iterator

from specs.games import Play, ProgressDetail, ReviewDetail
from specs.language.patterns import folded

_WINNERS = {"1-0": "white", "0-1": "black", "1/2-1/2": "draw"}
_SIDES = ("white", "black")
_LATIN = str.maketrans(
    dict(zip("абвгдезиклмнопрстуфыэyjw", "abvgdeziklmnoprstufieiiv", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ь": "", "x": "ks"}
)
_CASE_ENDING = re.compile(r"(?: [aeiou]+ | [oei]m ) $", re.VERBOSE)
_NAME_PART = re.compile(r"[^\W\d_]{2,}")


def _sound(word: str) -> str:
    """
    >>> _sound("Аня") == _sound("Anya")
    True
    """
    return folded(word).translate(_LATIN)


def _ply_of(fen: str) -> int:
    _, turn, *_, number = fen.split()
    return 2 * (int(number) - 1) + (turn == "b")


def _moves_of(detail: ReviewDetail | ProgressDetail) -> Iterator[tuple[int, str]]:
    """The moves of the game and of its side lines, each with its ply from 0."""
    if isinstance(detail, ReviewDetail):
        yield from enumerate((ply.san for ply in detail.plies), _ply_of(detail.fen))
    for moment in detail.moments:
        at, analysis = _ply_of(moment.fen) + len(moment.earlier), moment.analysis
        yield from enumerate(analysis.best_move.line_san, at)
        yield from enumerate((analysis.played_move.san, *analysis.punishment_line_san), at)


class Scorecard:
    """The players are `white` and `black` in a review, and `player` in a progress report."""

    def __init__(self, detail: ReviewDetail | ProgressDetail) -> None:
        self.moves = [(ply // 2 + 1, _SIDES[ply % 2], san) for ply, san in _moves_of(detail)]
        self.progress = detail.progress if isinstance(detail, ProgressDetail) else None
        self.plays: dict[str, Play]
        self.winner, self.mater = "", ""
        if isinstance(detail, ReviewDetail):
            self.plays = {"white": detail.review.white, "black": detail.review.black}
            _, side, san = self.moves[len(detail.plies) - 1]
            self.mater = side if san.endswith("#") else ""
            self.winner = _WINNERS.get(detail.review.result, self.mater)
        else:
            self.plays = {"player": detail.progress.player}
        self._names = {who: _NAME_PART.findall(play.name or "") for who, play in self.plays.items()}

    def player(self, word: str) -> str:
        """The one player of this colour or name, in either alphabet and in any Russian case; else nobody."""
        if word in (*_SIDES, "player"):
            return word
        stem = _CASE_ENDING.sub("", _sound(word))
        fitting = [
            who
            for who, parts in self._names.items()
            if any(_CASE_ENDING.sub("", _sound(each)) == stem for each in parts)
        ]
        return fitting[0] if len(fitting) == 1 else ""

    def ended(self, who: str, outcome: str) -> bool | None:
        if self.progress or (outcome != "draw" and who not in _SIDES):
            return None
        other = _SIDES[who == "white"]
        if outcome in ("mates", "mated"):
            return self.mater == (who if outcome == "mates" else other)
        return self.winner == {"wins": who, "loses": other}.get(outcome, outcome)

    def made(self, who: str, slip: str, times: int | None) -> bool | None:
        """`times` is None for "some". A mistake is a plain word that covers blunders too."""
        if not (play := self.plays.get(who)):
            return None
        counts: list[int] = [getattr(play, slip)]
        if slip == "mistakes":
            counts += [play.mistakes + play.blunders, play.mistakes + play.blunders + play.inaccuracies]
        return any(counts) if times is None else times in counts if times else not counts[0]

    def is_flawless(self, who: str) -> bool | None:
        play = self.plays.get(who)
        return None if play is None else not (play.inaccuracies or play.mistakes or play.blunders)

    def leads(self, who: str, field: str, sign: int) -> bool | None:
        """Whether a side has more of something than the other, or with a negative `sign`, less."""
        if self.progress or who not in _SIDES:
            return None
        own, other = (
            (getattr(play, field) or 0) + (play.blunders if field == "mistakes" else 0)
            for play in (self.plays[who], self.plays[_SIDES[who == "white"]])
        )
        return bool(sign * (own - other) > 0)

    def moves_as(self, direction: str) -> bool | None:
        return None if self.progress is None else self.progress.direction == direction

    @property
    def outcome(self) -> str:
        told = {"": "The game has no result", "draw": "The game is a draw"}.get(self.winner)
        return f"{told or f'{self.winner.title()} won'}, {'by' if self.mater else 'with no'} checkmate."

    @property
    def tallies(self) -> str:
        return " ".join(
            f"{who.title()}: accuracy {play.accuracy_pct}%, inaccuracies {play.inaccuracies}, "
            f"mistakes {play.mistakes}, blunders {play.blunders}."
            for who, play in self.plays.items()
        )

    @property
    def trend(self) -> str:
        direction = self.progress and self.progress.direction
        return f"The trend is `{direction}`." if direction else "There are too few games to tell a trend."
