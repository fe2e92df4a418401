"""Claims that a number is so much, in this unit, about this subject."""

from collections.abc import Collection, Sequence
from math import floor, log10
from typing import NamedTuple

from specs.checks import Status
from specs.facts import Figure
from specs.guard import Kind
from specs.language.quantities import Quantity
from specs.units import scale_of
from validators.reply.claim import Objection
from validators.reply.known import FROM_CHECK, Figures, Known, Sorted, Standing
from validators.reply.result_facts import ResultFacts

_SMALL_WORDS = 12
_LOOSE = ("sense.about", "sense.above", "sense.below")
_MOST_SHOWN = 6
_OWNED = ("mode.white", "mode.black", "mode.account")


def _owners(tags: frozenset[str]) -> set[str]:
    return {tag for tag in tags if tag.startswith("item.") or tag in _OWNED[:2]}


class FigureClaim(NamedTuple):
    """`nouns` are what a bare number counts; `about` is all that the words round it say of its subject."""

    quantity: Quantity
    unit: str | None
    nouns: frozenset[str]
    about: frozenset[str]
    own: frozenset[str]
    """The part of `about` that is not just carried over from amid the sentence."""
    near: frozenset[str]
    """The senses right beside the number: a limit, roughly, more than."""
    senses: frozenset[str]
    """The tags of the whole sentence."""
    is_bounded: bool
    may_be_part: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.quantity.start, self.quantity.end

    def unfounded(self) -> Objection | None:
        if (self.unit is None and not (self.nouns and not self.quantity.in_words)) or self._is_small_talk():
            return None
        return Objection(
            Kind.INVENTED_NUMBER, "No result is cited that holds this number. Call a tool, or leave it out."
        )

    def _is_small_talk(self) -> bool:
        return scale_of(self.unit or "")[0] == "time"

    def matches(self, figures: Figures) -> list[Known]:
        if self.unit is None:
            return self._equal(figures.by_value, 1)
        return self._equal(figures.like(self.unit), scale_of(self.unit)[1])

    def _equal(self, known: Sorted, factor: float) -> list[Known]:
        found = []
        for value, decimals in self.quantity.readings:
            step, share = (0.51, 0.0051) if self.near.isdisjoint(_LOOSE) else (1, 0.3)
            reach, exact = step * 10.0**-decimals + share * abs(value), value * factor
            for size, one in known.between((value - reach) * factor, (value + reach) * factor):
                if size == exact or self._rounds_to(size / factor, value, decimals, one):
                    found.append(one)
        return found

    def _rounds_to(self, true: float, said: float, decimals: int, known: Known) -> bool:
        error = abs(true - said)
        if error <= 1e-9 * max(1, abs(true)):
            return True
        is_whole, roughly = known.value % 1 == 0, "sense.about" in self.near
        if not known.unit and is_whole and not roughly:
            return False
        step = 10.0**-decimals
        if error <= step / 2 + 1e-9 and (known.unit == "%" or error <= abs(true) * (0.15 if roughly else 0.05)):
            return self.unit is not None or known.standing is Standing.VALUE
        if not said or self.unit is None:
            return False
        # A round number stands for the values that round to it.
        while not decimals and said % (step * 10) == 0:
            step *= 10
        is_round = step >= 10.0 ** (floor(log10(abs(said))) - 1)
        if is_round and (
            ("sense.above" in self.near and said < true <= said * 1.15)
            or ("sense.below" in self.near and said * 0.75 <= true < said)
        ):
            return known.standing is Standing.VALUE
        if roughly:
            return error <= step * (1 if step <= 1 else 0.5) and error <= max(abs(true) * 0.06, known.unit == "%")
        return not is_whole and error <= step / 2 and error <= abs(true) * 0.005

    def against(self, result_facts: ResultFacts) -> Objection | None:
        if result_facts.forbidden and any(
            isinstance(fact, Figure) and self._gives_away(fact) for fact in result_facts.forbidden
        ):
            return Objection(Kind.FORBIDDEN, "This may not be said. Leave it out.")
        matches = self.matches(result_facts.figures)
        if self.unit is None:
            return self._against_bare(result_facts, matches)
        if not matches:
            return self._absent(result_facts)
        if any(one.standing is Standing.ASIDE for one in matches) and (
            len({one.standing for one in matches}) == 1 or self._is_small_talk()
        ):
            return None
        return self._misplaced(result_facts, matches, result_facts.figures.like(self.unit))

    def _gives_away(self, figure: Figure) -> bool:
        dimension, factor = scale_of(self.unit or figure.unit)
        return dimension == scale_of(figure.unit)[0] and bool(
            self._equal(Sorted([Known(figure.value, figure.unit, frozenset())]), factor)
        )

    def _against_bare(self, result_facts: ResultFacts, matches: Sequence[Known]) -> Objection | None:
        counts = result_facts.figures.like("").about(self.nouns)
        counts = [one for one in counts if FROM_CHECK not in one.tags and one.tags >= self.nouns] or counts
        if counts:
            if any(
                one.tags & self.nouns
                and self._may_be(one)
                and (self._may_drop_its_unit(one) if one.unit else one in counts or one.standing is Standing.LIMIT)
                for one in matches
            ):
                return None
            if self.may_be_part and self.quantity.value < max(one.value for one in counts):
                return None
            # How many people a bedroom has is no count of bedrooms.
            own = [one for one in counts if not any(tag.startswith("aspect.") for tag in one.tags - self.nouns)]
            kind = Kind.WRONG_SUBJECT if any(one.tags for one in matches) else Kind.INVENTED_NUMBER
            return Objection(kind, f"For this the result has {self._shown(own or counts, result_facts)}.")
        if matches or (self.quantity.in_words and self.quantity.value <= _SMALL_WORDS) or self.quantity.value in (1, 2):
            return None
        related = result_facts.figures.by_value.about(self.about)
        right = f" For this it has {self._shown(related, result_facts)}." if related else " Leave it out."
        return Objection(Kind.INVENTED_NUMBER, f"This number is not in the result.{right}", near=bool(related))

    def _may_drop_its_unit(self, known: Known) -> bool:
        """ "Transformer: 630" is the rating, but "7 bedrooms" is no way to say 6.69 m²."""
        value = self.quantity.value
        return value % 1 > 0 or (value == known.value and value > _SMALL_WORDS)

    def _absent(self, result_facts: ResultFacts) -> Objection | None:
        alike = result_facts.figures.like(self.unit).all
        if self._is_small_talk() and not result_facts.checks:
            return None
        if same_digits := [one for one in self._equal(result_facts.figures.by_value, 1) if one.unit]:
            return Objection(
                Kind.WRONG_UNIT, f"The unit is wrong: the result has {self._shown(same_digits, result_facts)}."
            )
        right = f"For this it has {self._shown(alike, result_facts)}." if alike else "Leave it out."
        return Objection(Kind.INVENTED_NUMBER, f"This number is not in the result. {right}", near=bool(alike))

    def _may_be(self, known: Known) -> bool:
        """A limit is quoted as a limit, a fix as a proposal, a runner-up as another option."""
        if known.standing is Standing.LIMIT:
            return self.is_bounded or "sense.up_to" in self.near
        if known.standing is Standing.FIX:
            return not self.senses.isdisjoint(("sense.fix", "mood.unreal", "verdict.pass", "sense.bound"))
        owners = set() if known.tags.isdisjoint(_OWNED) else _owners(known.tags)
        if owners and (named := _owners(self.own)) and named.isdisjoint(owners):
            return False
        if "mode.entry" in known.tags:
            return "sense.entry" in self.senses and "sense.holds" not in self.near
        return "mode.alternative" not in known.tags or not self.senses.isdisjoint(("mode.alternative", "mood.unreal"))

    def _misplaced(self, result_facts: ResultFacts, matches: Sequence[Known], alike: Sorted) -> Objection | None:
        """The number is wrong here if another one answers to all that it does, and to more of what is said."""
        usable = [one for one in matches if self._may_be(one) and one.standing is not Standing.ASIDE]
        if "sense.limit" not in self.near and any(one.tags >= self.about for one in usable):
            return None
        same = set(matches)
        subject = self.about | matches[0].tags if not usable or "sense.limit" in self.near else self.own
        rivals = [one for one in alike.about(subject) if one.standing <= Standing.LIMIT and one not in same]
        if "sense.limit" in self.near and usable and all(one.standing is Standing.VALUE for one in usable):
            limits = [one for one in rivals if one.standing is Standing.LIMIT and one.tags & usable[0].tags]
            if limits:
                return Objection(
                    Kind.WRONG_SUBJECT,
                    f"This is a value, not the limit. The limit is {self._shown(limits, result_facts)}.",
                )
        better: list[Known] = []
        for one in usable:
            said = one.tags & self.about
            peers = Standing.LIMIT if one.standing is Standing.LIMIT else Standing.VALUE
            closer = [rival for rival in rivals if rival.standing is peers and rival.tags & self.about > said]
            own = [rival for rival in closer if self._may_be(rival) and rival.tags & self.own]
            if not own or one.standing is Standing.FIX or "mode.alternative" in one.tags:
                return None
            better += own
        if better and not any(one.standing is Standing.ASIDE for one in matches):
            return Objection(
                Kind.WRONG_SUBJECT,
                f"This number belongs to something else. For this the result has {self._shown(better, result_facts)}.",
            )
        if any(one.standing is Standing.ASIDE for one in matches) and not any(
            rival.tags & self.about for rival in rivals
        ):
            return None
        limit = next((one for one in matches if one.standing is Standing.LIMIT), None)
        if limit and any(
            known.check.status is Status.INFO and known.check.limit == limit.value for known in result_facts.checks
        ):
            return Objection(
                Kind.INFO_AS_FACT, "This is only the limit. Nothing has been measured: say that it must be checked."
            )
        if not limit and not matches[0].tags.isdisjoint(_OWNED):
            return Objection(Kind.WRONG_SUBJECT, "This number is somebody else's.")
        what = "a limit, not a value" if limit else "a proposal or another option, not the present design"
        values = [one for one in rivals if one.standing is Standing.VALUE and one.tags & (self.about | matches[0].tags)]
        return Objection(
            Kind.WRONG_SUBJECT,
            f"This number is {what}." + (f" The value is {self._shown(values, result_facts)}." if values else ""),
        )

    def _shown(self, known: Collection[Known], result_facts: ResultFacts) -> str:
        """The figures that best fit what is said, less any that must not be given away."""
        secret = {(fact.value, fact.unit) for fact in result_facts.forbidden if isinstance(fact, Figure)}
        open_ones = [
            one for one in known if (one.value, one.unit) not in secret and one.standing is not Standing.WORKING
        ]
        best = max((len(one.tags & self.about) for one in open_ones), default=0)
        fitting = sorted((one for one in open_ones if len(one.tags & self.about) == best), key=lambda one: one.standing)
        notes = {Standing.LIMIT: " (a limit)", Standing.FIX: " (the fix)"}
        texts: dict[str, str] = {}
        for one in fitting:
            texts.setdefault(f"{one.value:.12g} {one.unit}".strip(), notes.get(one.standing, ""))
        return ", ".join(text + note for text, note in list(texts.items())[:_MOST_SHOWN]) or "nothing to quote"
