"""What can be said after a hint. It is drawn from the hint's text alone, and so keeps the move secret."""

from collections.abc import Iterator

from calculators.chess.statements import BOOK, how_to_search, terms
from specs.chess import Motif
from specs.sparring import Hint, HintRequest
from specs.vocabulary import Words


def of_hint(request: HintRequest, result: Hint) -> Iterator[str]:
    lang, hints = request.lang, Words("hints", request.lang)
    yield from terms((motif for motif in Motif if hints(f"idea.{motif}") in result.hint), lang)
    yield from how_to_search(lang)
    yield Words(BOOK, lang)("advice.hints")
