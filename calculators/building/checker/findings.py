"""One measurement against one rule, and how many of them become a short list of checks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calculators.building.norms import RULES
from specs.checks import Check, Source, at_least, at_most, undecided, within
from specs.vocabulary import Words

_MOST_NAMES = 4


@dataclass(frozen=True)
class Finding:
    """With no value the rule is undecided, and `lacks` names the data that would decide it.

    `room` and `part` are places in the plan's rooms, and in the list that the rule is about, such as its doors.
    `source` is given where it is not the rule's usual one.
    """

    rule: str
    value: float | None
    limit: float | None
    subject: str = ""
    working: str = ""
    room: int | None = None
    part: int | None = None
    lacks: str = ""
    essential: bool = False
    source: Source | None = None

    @property
    def margin(self) -> float:
        assert self.value is not None
        assert self.limit is not None
        return (self.value - self.limit) * (1 if RULES[self.rule].is_minimum else -1)

    @property
    def fails(self) -> bool:
        if self.value is None or self.limit is None:
            return False
        return not (within(self.limit, self.value) if RULES[self.rule].is_minimum else within(self.value, self.limit))


def as_checks(findings: Sequence[Finding], words: Words) -> Iterator[Check]:
    """For each rule: every failure, the passes as their worst case, and what is undecided."""
    by_rule: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_rule[finding.rule].append(finding)
    for name, rule in RULES.items():
        source, compare = words.source(rule.source), at_least if rule.is_minimum else at_most
        decided = [finding for finding in by_rule[name] if finding.value is not None]
        shown = [(finding, finding.subject) for finding in decided if finding.fails]
        if passing := [finding for finding in decided if not finding.fails]:
            worst = min(passing, key=lambda finding: finding.margin)
            shown.append(
                (worst, words("worst", subject=worst.subject) if len(passing) > 1 and worst.subject else worst.subject)
            )
        for finding, subject in shown:
            assert finding.value is not None
            assert finding.limit is not None
            yield compare(
                name,
                finding.value,
                finding.limit,
                rule.unit,
                source=words.source(finding.source or rule.source),
                subject=subject,
                formula=finding.working,
                digits=rule.digits,
            )
        if unknown := [finding for finding in by_rule[name] if finding.value is None]:
            names = [finding.subject for finding in unknown if finding.subject]
            subject = ", ".join(names[:_MOST_NAMES]) + ", …" * (len(names) > _MOST_NAMES)
            reason, essential = words(f"lacks.{unknown[0].lacks}"), any(finding.essential for finding in unknown)
            yield undecided(
                name,
                reason,
                source=source,
                subject=subject,
                limit=unknown[0].limit,
                unit=rule.unit,
                essential=essential,
            )
