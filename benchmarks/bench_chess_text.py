"""How the time to read chess grows with the conversation and with the text. Needs no engine."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from benchmarks.measure import Row, median_ms
from calculators.chess.pgn import read_game, split_games
from calculators.chess.talk.readers import read_analysis
from calculators.chess.talk.state import Talk
from calculators.chess.talk.topic import GAME
from specs.errors import InvalidInput
from specs.limits import MAX_MESSAGE_CHARS
from validators.anchor.briefs import brief_of
from validators.anchor.topics import follow

ASKED = "After 1.e4 e5 2.Bc4 Nf6 I played Qg4. How was it?"
FILLERS = ("We talked for 5 hours. ", "Nf3 Nf6 Ng1 Ng8 ", "or Qh5 and e6, ", "1.e4 e5 ")
PGN_UNITS = ("(", "{", '[a "', '[a "b"]', '{\n[a "b"]\n', "1", "!", ". ", "[", "{[%eval 1")


def _turn(stored: str, text: str) -> str:
    brief = brief_of(text)
    talk = follow(GAME, Talk.model_validate_json(stored), brief)
    read_analysis(replace(brief, topic=talk))
    return talk.model_dump_json()


def _after(messages: int) -> str:
    stored = _turn("{}", "Nf3 Nf6 Ng1 Ng8 " * 150)
    for at in range(messages - 1):
        filler = FILLERS[at % len(FILLERS)]
        stored = _turn(stored, filler * (500 // len(filler)))
    return stored


def _read_pgn(unit: str, chars: int) -> None:
    for text in list(split_games((unit * (chars // len(unit))).splitlines()))[:3]:
        with suppress(InvalidInput):
            read_game(text)


def rows() -> Iterator[Row]:
    late, first = (median_ms(partial(_turn, stored, ASKED)) for stored in (_after(50), "{}"))
    yield Row("Reading a move after 50 messages", late, "as the first message", first, "ratio ≤ 2")
    texts = [FILLERS[2] * (chars // len(FILLERS[2])) for chars in (MAX_MESSAGE_CHARS, MAX_MESSAGE_CHARS // 10)]
    long, short = (median_ms(partial(_turn, "{}", text), 3) for text in texts)
    yield Row("Reading 20,000 characters about chess", long, "2,000 characters", short, "ratio ≤ 20")
    times = [[median_ms(partial(_read_pgn, unit, chars), 3) for chars in (100_000, 10_000)] for unit in PGN_UNITS]
    long, short = max(times, key=lambda pair: pair[0] / pair[1])
    yield Row("100 kB of repeated PGN signs, the worst of ten", long, "10 kB of the same", short, "ratio ≤ 20")
