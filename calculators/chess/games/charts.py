"""The graph of a game's winning chances, and the chart of a player's progress, as plain SVG."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

import chess

from calculators.chess.games.narration import numbered
from specs.chess import Label
from specs.games import ProgressDetail, ReviewDetail
from specs.vocabulary import Words, capitalized

_WIDTH, _LEFT, _RIGHT = 760, 52, 736
_INK, _GRID, _BLUE, _RED = "#23303b", "#b9c2ca", "#2f6fa8", "#c8372d"
_MARKS = {Label.INACCURACY: "#56a8dc", Label.MISTAKE: "#e09b1a", Label.BLUNDER: _RED}
_MOST_TICKS = 16
_ROW = 26


@dataclass(frozen=True)
class _Frame:
    """Steps across, and per cent up."""

    top: float
    height: float
    steps: int

    def x(self, step: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / max(1, self.steps), 1)

    def y(self, pct: float) -> float:
        return round(self.top + self.height * (1 - pct / 100), 1)

    def points(self, values: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{self.x(step)},{self.y(pct)}" for step, pct in values)

    def axes(self, ticks: Sequence[tuple[float, int]]) -> Iterator[str]:
        for pct in range(0, 101, 25):
            width = 0.4 if pct % 50 else 1
            yield f'<path d="M{_LEFT} {self.y(pct)}H{_RIGHT}" stroke="{_GRID}" stroke-width="{width}"/>'
            yield _text(_LEFT - 8, self.y(pct) + 4, f"{pct}%", "end")
        for step, number in ticks[:: -(-len(ticks) // _MOST_TICKS) or 1]:
            yield _text(self.x(step), self.y(0) + 17, str(number), "middle")


def _text(x: float, y: float, text: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}">{_plain(text)}</text>'


def _plain(text: str) -> str:
    return escape("".join(filter(str.isprintable, text.replace("\u00a0", " ").replace("\u202f", " "))))


def _dot(x: float, y: float, color: str, title: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="4.5" fill="{color}" stroke="#fff"><title>{_plain(title)}</title></circle>'


def _legend(y: float, entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    for at, (color, name) in enumerate(entries):
        yield _dot(_LEFT + 5 + 150 * at, y - 4, color) + _text(_LEFT + 15 + 150 * at, y, name)


def _svg(height: float, title: str, parts: Iterable[str]) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" height="{height}" '
        f'font-family="DejaVu Sans, Verdana, sans-serif" fill="{_INK}" role="img"><title>{_plain(title)}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>{_text(_LEFT, 24, title[:84], size=14)}{"".join(parts)}</svg>'
    ).encode()


def graph_svg(detail: ReviewDetail) -> bytes:
    """White's share is the light area."""
    words, review, frame = Words("games", detail.lang), detail.review, _Frame(40, 200, len(detail.plies))
    first = chess.Board(detail.fen, chess960=detail.chess960).ply()
    curve = frame.points(enumerate([detail.start_white_win_pct, *(ply.white_win_pct for ply in detail.plies)]))
    parts = [
        f'<rect x="{_LEFT}" y="{frame.top}" width="{_RIGHT - _LEFT}" height="{frame.height}" fill="#46525e"/>',
        f'<polygon points="{frame.points([(0, 0)])} {curve} {frame.points([(frame.steps, 0)])}" fill="#f1f3f5"/>',
        *frame.axes([(ply.ply, (first + ply.ply + 1) // 2) for ply in detail.plies if (first + ply.ply) % 2]),
        *_legend(284, ((color, words(f"mark.{label}")) for label, color in _MARKS.items())),
    ]
    for ply in detail.plies:
        if ply.label in _MARKS:
            move = numbered((first + ply.ply + 1) // 2, (first + ply.ply) % 2 == 1, ply.san, detail.lang)
            parts.append(_dot(frame.x(ply.ply), frame.y(ply.white_win_pct), _MARKS[ply.label], move))
    players = f"{review.white.name or words('side.white')} – {review.black.name or words('side.black')}"
    return _svg(300, words("chart.chances", players=players), parts)


def progress_svg(detail: ProgressDetail) -> bytes:
    words, progress = Words("games", detail.lang), detail.progress
    frame, line = _Frame(40, 180, progress.games), [(point.game - 0.5, point.accuracy_pct) for point in progress.trend]
    parts = [
        *frame.axes([(point.game - 0.5, point.game) for point in progress.trend]),
        f'<polyline points="{frame.points(line)}" fill="none" stroke="{_BLUE}" stroke-width="2"/>',
        *(_dot(frame.x(step), frame.y(pct), _BLUE, words.amount(pct, "%")) for step, pct in line),
    ]
    y, bars_x = 274, 280
    for name, pct in progress.phases:
        if pct is not None:
            parts += _bars(
                y := y + _ROW,
                bars_x,
                words(f"phase.{name.removesuffix('_pct')}"),
                [(pct * 3.8, "#8796a3", words.amount(pct, "%"))],
            )
    parts.append(_text(_LEFT, 274, words("chart.phases"), size=14))
    if progress.skills:
        parts += [_text(_LEFT, y := y + 44, words("chart.skills"), size=14)]
        parts += _legend(y := y + 24, ((_RED, words("chart.fell_for")), (_BLUE, words("chart.missed"))))
        unit = 340 / max(skill.fell_for + skill.missed for skill in progress.skills)
        for skill in progress.skills:
            sizes = [
                (count * unit, color, str(count))
                for count, color in ((skill.fell_for, _RED), (skill.missed, _BLUE))
                if count
            ]
            parts += _bars(y := y + _ROW, bars_x, words(f"motif.{skill.motif}"), sizes)
    return _svg(y + 24, words("chart.accuracy", player=progress.player.name), parts)


def _bars(y: float, x: float, name: str, bars: Iterable[tuple[float, str, str]]) -> Iterator[str]:
    yield _text(_LEFT, y, capitalized(name))
    for width, color, label in bars:
        yield f'<rect x="{x:.1f}" y="{y - 13}" width="{width:.1f}" height="16" fill="{color}"/>'
        yield _text(round(x + width + 5, 1), y, label)
        x += width + 34
