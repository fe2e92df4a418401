"""What transformers of one rating are asked to carry, and whether they can."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from calculators.substation import norms
from calculators.substation.loads import current_a, strictest_category
from calculators.substation.sections import Board
from specs.checks import Check, Source, at_least, at_most, undecided, within
from specs.substation import SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words


class Loading(NamedTuple):
    check_id: str
    amperes: float
    limit_pct: float
    rule: Source


@dataclass(frozen=True)
class Duty:
    rated_kva: int
    request: SubstationRequest
    board: Board

    @property
    def count(self) -> int:
        return len(self.board.sections)

    @property
    def rated_a(self) -> float:
        return current_a(self.rated_kva)

    @property
    def _nameplate_pct(self) -> float:
        return 100 - max(0, self.request.air_temp_c - norms.FULL_RATING_UP_TO_C)

    @property
    def overload_pct(self) -> float:
        """For a limited time. It is less in hot air, but never less than what the unit carries for ever."""
        too_hot_c = max(0, self.request.air_temp_c - norms.FULL_OVERLOAD_UP_TO_C)
        return max(norms.ONE_OUT_LOAD_PCT[self.request.transformer_type] - too_hot_c, self._nameplate_pct)

    @property
    def _lasting_limit(self) -> tuple[float, Source]:
        return self._nameplate_pct, norms.NORMAL_LOAD_RULE if self._nameplate_pct == 100 else norms.PRACTICE

    def _normal_limit(self) -> tuple[float, Source]:
        if self.request.max_loading_pct < self._nameplate_pct:
            return self.request.max_loading_pct, norms.CUSTOMERS_RULE
        return self._lasting_limit

    def loadings(self) -> Iterator[Loading]:
        board, plate = self.board, self.request.nameplate
        yield Loading("transformer_load", max(board.sections_a), *self._normal_limit())
        if board.on_standby:
            yield Loading("transformer_load_standby", board.on_standby.amperes, *self._lasting_limit)
        if self.count == 2:
            yield Loading("transformer_load_one_out", board.one_out.amperes, self.overload_pct, norms.ONE_OUT_RULE)
        if board.in_fire:
            yield Loading("transformer_load_fire", board.in_fire.amperes, self.overload_pct, norms.ONE_OUT_RULE)
        if plate and plate.vector_group == "Yyn" and any(line.phase is not None for line in board.lines):
            neutral_a = max(demand.neutral_a for demand in (board.one_out, *(own.demand for own in board.sections)))
            yield Loading("neutral_current", neutral_a, norms.YYN_NEUTRAL_PCT, norms.PRACTICE)

    @property
    def is_carried(self) -> bool:
        return all(within(100 * loading.amperes / self.rated_a, loading.limit_pct) for loading in self.loadings())

    @property
    def most_allowed_a(self) -> float:
        may_overload = self.count == 2 or self.board.in_fire
        return self.rated_a * (self.overload_pct / 100 if may_overload else 1)

    @property
    def heaviest_a(self) -> float:
        """What the incomer and all in series with it carry: the rating, or the load of the heaviest mode."""
        return max(self.rated_a, self.board.heaviest.amperes)


def transformer_checks(duty: Duty, words: Words) -> Iterator[Check]:
    for check_id, amperes, limit_pct, rule in duty.loadings():
        yield at_most(
            check_id,
            100 * amperes / duty.rated_a,
            limit_pct,
            Unit.PERCENT,
            source=words.source(rule),
            formula=f"100·I / It = 100 × {amperes:.1f} / {duty.rated_a:.1f}",
            digits=1,
        )
    if category := strictest_category(duty.request):
        rule = words.source(norms.CATEGORY_RULES[category])
        yield at_least(
            "supply_category", duty.count, norms.SOURCES_NEEDED[category], Unit.COUNT, source=rule, formula="n"
        )
    else:
        yield undecided("supply_category", words("reason.no_category"), source=words.source(norms.CATEGORIES_RULE))
    for one, other in duty.board.apart:
        if duty.count == 2 or one.load.role != "standby":
            yield at_least(
                "sections_apart",
                len({one.section, other.section}),
                2,
                Unit.COUNT,
                source=words.source(norms.PRACTICE),
                subject=words("two_feeders", first=min(one.number, other.number), last=max(one.number, other.number)),
                formula="n",
            )
