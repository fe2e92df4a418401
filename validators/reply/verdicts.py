"""Claims that a design, or a part of it, passes, fails or has been measured."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from specs.checks import Status
from specs.guard import Kind
from specs.language.clauses import Clause, Sentence
from specs.language.negation import is_negated
from specs.language.quantities import Quantity
from specs.language.tokens import NO_TAGS, Token
from validators.reply.claim import Objection
from validators.reply.clauses import subjects
from validators.reply.result_facts import KnownCheck, ResultFacts

_JUDGEMENTS = ("verdict.pass", "verdict.fail")
_JUDGING = ("verdict.pass", "verdict.fail", "verdict.measured", "verdict.strain", "verdict.copes")
_CHANCES = ("mode.win_before", "mode.win_after", "mode.win_drop")
_VAGUE = frozenset({"aspect.checks", "aspect.total", "thing.building", "mode.alternative", *_CHANCES})


class Says(Enum):
    PASSES = auto()
    FAILS = auto()
    DOES_NOT_PASS = auto()
    """Also true of what is undecided."""
    STRAINS = auto()
    """"Exceeds", "instead of": it tells a failure where there is one."""
    MEASURED = auto()
    WOULD_PASS = auto()
    WOULD_NOT_PASS = auto()


class VerdictClaim(NamedTuple):
    """`about` is empty for the whole design. `scope` is the clauses that the verdict is passed on."""

    span: tuple[int, int]
    says: Says
    about: frozenset[str]
    scope: tuple[Clause, ...]
    names_design: bool
    designs: frozenset[str]
    """The kinds of design that its own clause names."""

    def unfounded(self) -> Objection | None:
        if self.says in (Says.PASSES, Says.FAILS) and (
            (self.names_design and not any("verdict.small_talk" in part.tags for part in self.scope))
            or _has_thing(self.about)
            or any("verdict.formal" in part.tags for part in self.scope)
        ):
            return Objection(Kind.WRONG_VERDICT, "No result is cited for this verdict. Call a tool first.")
        return None

    def tells_failure(self, result_facts: ResultFacts) -> bool:
        return (
            self.says in (Says.FAILS, Says.DOES_NOT_PASS, Says.WOULD_NOT_PASS, Says.STRAINS)
            and Status.FAIL in self._statuses(result_facts)[0]
        )

    def _statuses(self, result_facts: ResultFacts) -> tuple[set[Status], list[KnownCheck]]:
        fitting = _fitting(self.about, result_facts) if self.about else None
        if fitting is None:
            return {result_facts.envelope.status}, result_facts.checks
        return {known.check.status for known in fitting} or {Status.PASS}, fitting

    def against(self, result_facts: ResultFacts) -> Objection | None:
        if self.says in (Says.STRAINS, Says.WOULD_PASS, Says.WOULD_NOT_PASS):
            return None
        if not result_facts.checks:
            objection = self.unfounded()
            return objection and Objection(
                objection.kind, "This result has no checks, so nothing in it passes or fails.", near=False
            )
        statuses, checks = self._statuses(result_facts)
        is_part = checks is not result_facts.checks
        if statuses == {Status.INFO} and (is_part or self.says is not Says.MEASURED):
            if self.says in (Says.PASSES, Says.MEASURED, Says.FAILS):
                reason = next((known.check.reason for known in checks if known.check.reason), "")
                return Objection(
                    Kind.INFO_AS_FACT, f"This is INFO: neither measured, passed nor failed. {reason}".strip()
                )
        elif self.says is Says.PASSES and Status.FAIL in statuses and (is_part or not self.about or self.names_design):
            return Objection(Kind.WRONG_VERDICT, f"This is FAIL: {failures_of(checks)}.")
        elif self.says in (Says.FAILS, Says.DOES_NOT_PASS) and Status.FAIL not in statuses:
            return Objection(Kind.WRONG_VERDICT, "This is PASS: no check of it fails.")
        return None


def _fitting(about: frozenset[str], result_facts: ResultFacts) -> list[KnownCheck] | None:
    """The checks that answer to the most of what is said; None if it is said of nothing that has checks."""
    items = {tag for tag in about if tag.startswith("item.")}
    checks = [known for known in result_facts.checks if not items or known.tags & items or not known.has_items]
    overlaps = {known.tags & about for known in checks}
    if items and not any(overlap & items for overlap in overlaps):  # An item with no check of its own has no failure.
        particular = about - {"thing.room", "thing.bedroom", "thing.feeder"}
        return [known for known in checks if known.tags & particular and known.check.status is not Status.FAIL]
    if items:
        own = {overlap for overlap in overlaps if overlap & items}
        overlaps = own | {overlap for overlap in overlaps if not any(overlap <= other for other in own)}
    if things := {overlap for overlap in overlaps if _has_thing(overlap)}:
        overlaps = things
    best = {overlap for overlap in overlaps if overlap and not any(overlap < other for other in overlaps)}
    fitting = [known for known in checks if known.tags & about in best]
    # "Room width" is the check of that name, though a corridor is a room too.
    if len(about - items) < 2:
        return fitting or None
    named = [known for known in fitting if known.name_tags == about - items]
    return named or fitting or None


def failures_of(checks: Sequence[KnownCheck]) -> str:
    failed = [known.check for known in checks if known.check.status is Status.FAIL][:3]
    names = [f"{check.id} ({check.subject})" if check.subject else check.id for check in failed]
    return "; ".join(
        f"{name} is {check.value:g} {check.unit} against {check.limit:g}"
        for name, check in zip(names, failed, strict=True)
    )


def verdict_claims(sentence: Sentence, index: int) -> Iterator[VerdictClaim]:
    clause = sentence.clauses[index]
    if sentence.is_question:
        return
    said: dict[Says, Token] = {}
    for at, token in enumerate(clause.tokens):
        if not token.tags.isdisjoint(_JUDGING) and (says := _says(sentence, index, at)):
            said.setdefault(says, token)
    if not said:
        return
    scope, abouts = _scope(sentence, index), list(_abouts(sentence, index, _subjects(clause)))
    names_design = any("verdict.whole" in part.tags for part in scope)
    designs = frozenset(design for token in clause.tokens for design in token.members("design"))
    for says, token in said.items():
        if says is not Says.PASSES or not any("verdict.rest" in part.tags for part in scope):
            yield from (
                VerdictClaim((token.start, token.end), says, about, scope, names_design, designs) for about in abouts
            )


def _says(sentence: Sentence, index: int, at: int) -> Says | None:
    clause = sentence.clauses[index]
    tags = clause.tokens[at].tags
    if "verdict.copes" in tags and is_negated(clause.tokens, at, rivals=_JUDGEMENTS):
        return Says.STRAINS
    if len(tags.intersection(_JUDGING)) == ("verdict.copes" in tags):
        return None
    negated = is_negated(clause.tokens, at, stops=("verdict.fail",), rivals=_JUDGEMENTS) or _is_denied(
        sentence, index, at
    )
    is_interjection = "verdict.chatty" in tags and index == 0 and len(clause.tokens) == 1 and len(sentence.clauses) > 1
    if (is_interjection and sentence.clauses[1].opener == ",") or (
        "verdict.fail" in tags and "verdict.gone" in clause.tags and not negated
    ):
        return None
    earlier = NO_TAGS.union(*[token.tags for token in clause.tokens[:at]])
    if clause.opener in ("and", ":", "что") and index and "verdict" not in clause.tokens[0].tags - tags:
        previous = sentence.clauses[index - 1]
        if clause.opener == "что" or (at == 0 and clause.opener == "and"):
            earlier |= previous.tags
            negated |= "not.before" in previous.tags and clause.opener == "что"
    is_unreal = "mood.unreal" in earlier or any(
        "mood.unreal_after" in token.tags for token in clause.tokens[at + 1 : at + 2]
    )
    if "verdict.measured" in tags:
        is_pending = not {"mood.unreal", "mood.on_site"}.isdisjoint(sentence.tags) and "verdict.past" not in earlier
        return None if negated or is_pending or (is_unreal and "verdict.past" not in earlier) else Says.MEASURED
    if "verdict.pass" in tags:
        if negated:
            return Says.WOULD_NOT_PASS if is_unreal else Says.DOES_NOT_PASS
        is_conditional = any("mood.condition" in part.tokens[0].tags for part in sentence.clauses)
        return Says.WOULD_PASS if is_unreal or is_conditional else Says.PASSES
    if "verdict.fail" in tags:
        if negated:
            return None if is_unreal else Says.PASSES
        return Says.STRAINS if is_unreal or _is_mild(clause, at) else Says.FAILS
    return None if negated or (is_unreal and "mood.unreal" not in tags) else Says.STRAINS


def _is_denied(sentence: Sentence, index: int, at: int) -> bool:
    """ "Zero checks failed", "Failures: none"."""

    def is_nothing(token: Token) -> bool:
        return isinstance(token, Quantity) and token.unit is None and token.value == 0

    tokens, following = sentence.clauses[index].tokens, sentence.clauses[index + 1 : index + 2]
    if any(map(is_nothing, tokens[max(at - 2, 0) : at])):
        return True
    if not following or following[0].opener not in (":", "|", "—") or len(following[0].tokens) > 2:
        return False
    first = following[0].tokens[0]
    is_count = at + 1 < len(tokens) or "aspect.checks" in tokens[at].tags
    return ("not" in first.tags and "verdict" not in following[0].tags) or (
        is_nothing(first) and is_count and len(sentence.clauses) == index + 2
    )


def _is_mild(clause: Clause, at: int) -> bool:
    """Neither "a problem" nor "an overload of up to…" says that something fails."""
    if any("sense.up_to" in token.tags for token in clause.tokens[at + 1 : at + 3]):
        return True
    return "verdict.mild" in clause.tokens[at].tags


def _subjects(clause: Clause) -> frozenset[str]:
    """In "too thin for the breaker" the breaker is not what is judged."""
    tokens = clause.tokens
    end = next((at for at, token in enumerate(tokens) if at and "sense.for" in token.tags), len(tokens))
    if not any("verdict.fail" in token.tags or "verdict.pass" in token.tags for token in tokens[:end]):
        end = len(tokens)
    return subjects(NO_TAGS.union(*[token.tags for token in tokens[:end]])) - _VAGUE


def _has_thing(about: frozenset[str]) -> bool:
    return any(tag.startswith(("thing.", "item.")) for tag in about)


def _is_judged(clause: Clause) -> bool:
    return "verdict.pass" in clause.tags or "verdict.fail" in clause.tags


def _abouts(sentence: Sentence, index: int, own: frozenset[str]) -> Iterator[frozenset[str]]:
    """What a verdict is passed on: its own subject and those listed with it, or else the nearest one."""
    clauses, clause = sentence.clauses, sentence.clauses[index]
    if _has_thing(own):
        yield own
        at = index
        while at and clauses[at].opener == "and" and _is_listed(clauses[at - 1]):
            at -= 1
            yield _subjects(clauses[at]) or own
        last = clauses[-1]
        if index == len(clauses) - 2 and last.opener == "and" and _is_listed(last) and len(last.tokens) <= 2:
            yield _subjects(last) or own
    elif "verdict.whole" in clause.tags and not own:
        yield frozenset()
    else:
        cells = [at for at in range(1, index + 1) if clauses[at].opener == "|"]
        earlier = clauses[: cells[0] if cells and clause.opener == "|" else index]
        for other in reversed(earlier):
            if clause.opener != "|" and "verdict.whole" in other.tags and not _has_thing(_subjects(other)) and not own:
                break
            own |= _subjects(other)
            if _has_thing(own) and clause.opener != "|":
                break
        is_heading = index == 0 and len(clause.tokens) == 1 and not clause.tokens[0].word.isalpha()
        yield _subjects(clauses[1]) if is_heading and len(clauses) > 1 else own


def _is_listed(clause: Clause) -> bool:
    is_plain = clause.tags.isdisjoint(("mood", "not")) and not clause.quantities
    return is_plain and not _is_judged(clause) and len(clause.tokens) <= 4


def _scope(sentence: Sentence, index: int) -> tuple[Clause, ...]:
    """The clause, with its neighbours that pass no verdict of their own and are not set against it."""
    clauses, first, last = sentence.clauses, index, index
    while first and not _is_judged(clauses[first - 1]) and not clauses[first].opener.isalpha():
        first -= 1
    while last + 1 < len(clauses) and not _is_judged(clauses[last + 1]) and not clauses[last + 1].opener.isalpha():
        last += 1
    return tuple(clauses[first : last + 1])
