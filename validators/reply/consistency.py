"""Holds verdicts together with their numbers: an old FAIL and a new PASS must not add up to a false PASS."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from specs.checks import Status
from specs.guard import Kind
from specs.language.clauses import Clause, Sentence
from specs.units import scale_of
from validators.reply.claim import Claim, Found, Objection
from validators.reply.figures import FigureClaim
from validators.reply.known import Standing
from validators.reply.result_facts import ResultFacts
from validators.reply.verdicts import Says, VerdictClaim, failures_of

_TELLS_THE_PAST = ("verdict.strain", "verdict.past", "mode.win_before")


class Judged(NamedTuple):
    """A claim, and the results in which it holds; with none, the objection to it."""

    claim: Claim
    clause: Clause
    holds_in: frozenset[ResultFacts]
    objection: Objection | None = None


class Consistency:
    """`cited` is every result in order, the earlier ones first; `results` are this turn's."""

    def __init__(
        self, results: Sequence[ResultFacts], cited: Sequence[ResultFacts], told: Collection[ResultFacts]
    ) -> None:
        self._results, self._cited = results, cited
        self._told, self._said = told, set[ResultFacts]()
        failed = [
            (at, result_facts) for at, result_facts in enumerate(cited) if result_facts.envelope.status is Status.FAIL
        ]
        self._superseded = {old for at, old in failed if any(old.is_same_job(later) for later in cited[at + 1 :])}
        self._standing = [
            result_facts
            for _, result_facts in failed
            if result_facts in results and result_facts not in self._superseded
        ]

    def within(self, judged: Sequence[Judged], sentence: Sentence) -> Iterator[Found]:
        """One sentence's verdicts, each with the numbers that it is passed on."""
        figures = [one for one in judged if isinstance(one.claim, FigureClaim)]
        for verdict in judged:
            if not isinstance(claim := verdict.claim, VerdictClaim):
                continue
            scoped = [one for one in figures if one.clause in claim.scope and _figure(one).unit]
            tools = {result_facts.envelope.tool for result_facts in verdict.holds_in}
            own = [
                one.holds_in
                for one in scoped
                if any(result_facts.envelope.tool in tools for result_facts in one.holds_in)
            ]
            shared = verdict.holds_in.intersection(*own)
            if claim.says in (Says.PASSES, Says.WOULD_PASS):
                proposed = [result_facts for result_facts in self._cited if _proposes(figures, result_facts)]
                if any(not _to_be_fixed(scoped, result_facts) for result_facts in proposed):
                    continue  # It says that the fix passes, and it does.
                objection = None if proposed else self._against_present(verdict, claim, scoped)
                if objection := objection or self._against_pass(verdict, claim, shared, has_figures=bool(own)):
                    yield claim.span, objection
            elif claim.says is Says.FAILS and verdict.holds_in and not shared:
                yield claim.span, Objection(Kind.WRONG_VERDICT, "The result with these numbers does not fail here.")
            elif claim.says is not Says.STRAINS or any(clause.quantities for clause in sentence.clauses):
                self._said |= {
                    result_facts for result_facts in shared or verdict.holds_in if claim.tells_failure(result_facts)
                }

    def _against_present(self, verdict: Judged, claim: VerdictClaim, scoped: Sequence[Judged]) -> Objection | None:
        """What a fix replaces does not pass, and would not."""
        for result_facts in self._cited:
            present = _to_be_fixed(scoped, result_facts)
            if claim.says is Says.WOULD_PASS:
                is_said = any(one.clause is verdict.clause for one in present)
            else:
                is_said = bool(present) and (not claim.about or claim.against(result_facts) is not None)
            passing = (other for other in self._cited if other.envelope.status is Status.PASS)
            if is_said and not any(all(other in one.holds_in for one in scoped) for other in passing):
                return Objection(
                    Kind.WRONG_VERDICT, f"With these numbers it is FAIL: {failures_of(result_facts.checks)}."
                )
        return None

    def _against_pass(
        self, verdict: Judged, claim: VerdictClaim, shared: frozenset[ResultFacts], *, has_figures: bool
    ) -> Objection | None:
        if claim.says is Says.WOULD_PASS or not verdict.holds_in:
            return verdict.objection
        if not shared:
            return Objection(Kind.WRONG_VERDICT, "The result with these numbers is not the one that passes.")
        failed = [result_facts for result_facts in self._cited if result_facts.envelope.status is Status.FAIL]
        if failed and "verdict.both" in verdict.clause.tags:
            return Objection(Kind.WRONG_VERDICT, f"One of the results is FAIL: {failures_of(failed[0].checks)}.")
        covers_all = "verdict.all" in verdict.clause.tags or not claim.names_design or shared.isdisjoint(self._results)
        if self._standing and covers_all and not claim.about and not has_figures:
            return Objection(
                Kind.WRONG_VERDICT, f"A result of this turn is FAIL: {failures_of(self._standing[0].checks)}."
            )
        return None

    def untold(self, judged: Sequence[Judged]) -> Iterator[Found]:
        """Once the whole reply is read: failures left out, and numbers from a failure that is passed over."""
        if untold := [
            failures_of(result_facts.checks)
            for result_facts in self._standing
            if result_facts not in {*self._told, *self._said}
        ]:
            message = f"The result is FAIL, and the reply must say so: {'; '.join(untold)}."
            yield (0, 0), Objection(Kind.OMITTED_FAIL, message)
        silent = self._superseded - self._said
        for one in judged if silent else ():
            if (
                isinstance(one.claim, FigureClaim)
                and one.holds_in <= silent
                and one.claim.senses.isdisjoint(_TELLS_THE_PAST)
            ):
                message = "This number is from an earlier result that failed. Say so, or quote the later one."
                yield one.claim.span, Objection(Kind.WRONG_SUBJECT, message)


def _figure(judged: Judged) -> FigureClaim:
    assert isinstance(judged.claim, FigureClaim)
    return judged.claim


def _proposes(figures: Sequence[Judged], result_facts: ResultFacts) -> bool:
    return (
        any(_figure(one).matches(result_facts.fixes) for one in figures) if result_facts.fixes.by_value.all else False
    )


def _to_be_fixed(figures: Sequence[Judged], result_facts: ResultFacts) -> list[Judged]:
    """The numbers that are the present values of what the fix changes."""
    changed = {(known.unit, known.tags) for known in result_facts.fixes.by_value.all}
    dimensions = {scale_of(unit)[0] for unit, _ in changed}
    return [
        one
        for one in figures
        if scale_of(_figure(one).unit or "")[0] in dimensions
        and any(
            known.standing is Standing.VALUE and (known.unit, known.tags) in changed
            for known in _figure(one).matches(result_facts.figures)
        )
    ]
