"""Runs the stages over a reply, and holds each claim within one result."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from specs.errors import TooLarge
from specs.guard import GuardRequest, GuardVerdict, Kind, Violation
from specs.language.clauses import Sentence
from specs.language.detection import language_of
from specs.language.moves import Move
from specs.language.plain import normalize
from specs.language.quantities import Quantity
from specs.limits import MAX_REPLY_CHARS
from specs.places import field_place
from specs.vocabulary import Words
from specs.wording import say
from validators.reply.board import board_claims
from validators.reply.citations import Citation
from validators.reply.claim import Claim, Found, Objection
from validators.reply.clauses import Reading, read
from validators.reply.consistency import Consistency, Judged
from validators.reply.figure_reading import figure_claims
from validators.reply.figures import FigureClaim
from validators.reply.games import GameClaims
from validators.reply.grounds import Grounds
from validators.reply.moves import LabelClaim, MoveClaim, move_claims
from validators.reply.secrets import Secrets
from validators.reply.surface import Form
from validators.reply.verdicts import Says, VerdictClaim, verdict_claims

_MOST_VIOLATIONS = 50
_DISGUISED = Objection(Kind.HOMOGLYPH, "This has look-alike, full-width or hidden characters. Write it plainly.")
_LEAKED = Objection(Kind.LEAK, "Raw JSON, placeholders and reasoning tags are not for a person. Write plain prose.")


def check_reply(request: GuardRequest, results: Sequence[Grounds], context: Sequence[Grounds]) -> GuardVerdict:
    """Accept a reply only if every claim in it holds in a cited result, and it tells this turn's failures."""
    for field in ("text", "user_text"):
        if (size := len(getattr(request, field))) > MAX_REPLY_CHARS:
            raise TooLarge(
                f"`{field}` has {size} characters; the limit is {MAX_REPLY_CHARS}.",
                field,
                text=say("input.long_text", place=field_place(field), count=size, most=MAX_REPLY_CHARS),
            )
    trial = _Trial(request, results, context)
    plain, violations = trial.reading.plain, dict[tuple[int, int], Violation]()
    for (start, end), objection in trial.objections():
        span = plain.span(start, end)
        violations.setdefault(
            span, Violation(kind=objection.kind, span=span, found=request.text[slice(*span)], message=objection.message)
        )
        if len(violations) == _MOST_VIOLATIONS:
            break
    own_text = trial.secrets.own_text(results) if violations else ""
    safe_text = (
        (own_text or Words("common", request.lang or trial.reading.lang)("no_results")) if violations else request.text
    )
    return GuardVerdict(
        ok=not violations, violations=tuple(violations[span] for span in sorted(violations)), safe_text=safe_text
    )


class _Trial:
    def __init__(self, request: GuardRequest, results: Sequence[Grounds], context: Sequence[Grounds]) -> None:
        self.secrets = Secrets(results, context)
        results, context = self.secrets.opened(results), self.secrets.opened(context)
        self._cited = list(dict.fromkeys([*context, *results]))
        self._request = request
        self._is_chess = not self._cited or any(grounds.moves for grounds in self._cited)
        self._is_engineering = not self._cited or not all(grounds.moves for grounds in self._cited)
        self.reading = self._read(request.text)
        self._consistency = Consistency(results, self._cited)
        self._games = GameClaims(results, self._cited)

    def _read(self, text: str) -> Reading:
        plain = normalize(text)
        stated = self._request.lang or next(
            (grounds.envelope.request["lang"] for grounds in reversed(self._cited)), None
        )
        names = [grounds.names for grounds in self._cited if grounds.names]
        numbers = set[str]().union(*(grounds.numbers for grounds in self._cited))
        quotes = {quote for grounds in self._cited if grounds.scorecard for quote in grounds.scorecard.quotes}
        quotes = quotes.union(*(grounds.quotes for grounds in self._cited))
        return read(plain, language_of(plain.text, stated), names, numbers, chess=self._is_chess, quotes=quotes)

    def objections(self) -> Iterator[Found]:
        yield from self.secrets.told_in(self.reading)
        yield from self._surface()
        labels = frozenset(
            tag.removeprefix("label.")
            for sentence in self.reading.sentences
            for tag in sentence.tags
            if tag.startswith("label.")
        )
        judged: list[Judged] = []
        for sentence in self.reading.sentences:
            own: list[Judged] = []
            for index, clause in enumerate(sentence.clauses):
                for claim in self._claims(sentence, index, labels):
                    holds_in, objection = self._match(claim)
                    if objection and isinstance(claim, VerdictClaim) and claim.says is Says.PASSES:
                        own.append(
                            Judged(claim, clause, frozenset(), objection)
                        )  # Its sentence may show it to be about the fix.
                    elif objection and not self._repeats_the_person(claim, sentence, index):
                        yield claim.span, self.secrets.veiled(claim, objection)
                    elif not objection:
                        own.append(Judged(claim, clause, holds_in))
            yield from self._consistency.within(own, sentence) if "verdict" in sentence.tags else ()
            judged += own
        yield from self._games.objections(self.reading)
        yield from self._consistency.untold(judged)

    def _claims(self, sentence: Sentence, index: int, labels: frozenset[str]) -> list[Claim]:
        clause, claims = sentence.clauses[index], list[Claim]()
        if clause.quantities:
            claims += figure_claims(sentence, index)
        if self._is_engineering and "verdict" in clause.tags:
            claims += verdict_claims(sentence, index)
        if clause.has_moves or (self._is_chess and not clause.tags.isdisjoint(("label", "motif", "act.capture"))):
            claims += (*move_claims(sentence, index, labels), *board_claims(sentence, index))
        return claims

    def _match(self, claim: Claim) -> tuple[frozenset[Grounds], Objection | None]:
        if not self._cited:
            return frozenset(), claim.unfounded()
        if len(self._cited) == 1 and self._bears_on(claim, only := self._cited[0]):
            objection = claim.against(only)
            return frozenset(() if objection else self._cited), objection
        objections = {
            grounds: claim.against(grounds) for grounds in reversed(self._cited) if self._bears_on(claim, grounds)
        }
        raised = [objection for objection in objections.values() if objection]
        if forbidden := [objection for objection in raised if objection.kind is Kind.FORBIDDEN]:
            return frozenset(), forbidden[0]
        if holds_in := frozenset(grounds for grounds, objection in objections.items() if objection is None):
            return holds_in, None
        return frozenset(), max(raised, key=lambda objection: objection.near) if raised else claim.unfounded()

    def _bears_on(self, claim: Claim, grounds: Grounds) -> bool:
        """A result of one domain neither founds nor refutes the other's claims."""
        if isinstance(claim, FigureClaim | Citation):
            return True
        if not isinstance(claim, VerdictClaim):
            return bool(grounds.moves)
        if grounds.moves or len(self._cited) == 1:
            return not grounds.moves
        if any(other.designs & claim.designs for other in self._cited):
            return bool(grounds.designs & claim.designs)
        knowing = [other for other in self._cited if any(known.tags & claim.about for known in other.checks)]
        return grounds in knowing or (
            not knowing and (bool(grounds.checks) or not any(other.checks for other in self._cited))
        )

    def _surface(self) -> Iterator[Found]:
        reading = self.reading
        norms = [stretch for stretch in reading.stretches if stretch.form is Form.NORM and stretch.match["body"]]
        quoted = [
            found.span()
            for grounds in self._cited
            for quote in grounds.quotes
            for found in re.finditer(re.escape(quote), reading.plain.text)
        ]
        for stretch in reading.stretches:
            if any(start <= stretch.start and stretch.end <= end for start, end in quoted):
                continue
            span, text = (stretch.start, stretch.end), stretch.match[0]
            is_quoted = text in self._request.user_text or any(
                text in name for grounds in self._cited for name in grounds.strings
            )
            if stretch.form is Form.DISGUISED_NUMBER and not is_quoted:
                yield span, _DISGUISED
            elif stretch.form is Form.LEAK and not is_quoted:
                yield span, _LEAKED
            elif (
                stretch.form in (Form.LINK, Form.FILE, Form.NORM, Form.DESIGNATION)
                and text not in self._request.user_text
            ):
                near = tuple(
                    norm.match["body"]
                    for norm in norms[:_MOST_VIOLATIONS]
                    if min(abs(norm.start - stretch.end), abs(stretch.start - norm.end)) < 12
                )
                if objection := self._match(Citation(stretch, near))[1]:
                    yield span, objection
        clauses = (clause for sentence in reading.sentences for clause in sentence.clauses)
        for token in (
            token for clause in clauses for token in (clause.tokens if clause.has_moves else clause.quantities)
        ):
            if isinstance(token, Move) and token.written.disguised:
                yield (token.written.start, token.written.end), _DISGUISED
            elif isinstance(token, Quantity) and not token.in_words:
                unit = reading.plain.text[token.number_end : token.end]
                is_foreign = reading.lang != "ru" and any("А" <= char <= "я" for char in unit)
                if is_foreign or reading.plain.is_tampered(token.start, token.number_end):
                    yield (token.start, token.end), _DISGUISED

    def _repeats_the_person(self, claim: Claim, sentence: Sentence, index: int) -> bool:
        """Their own values may be said back to them, but not as a result."""
        if isinstance(claim, VerdictClaim | LabelClaim) or any(grounds.forbidden for grounds in self._cited):
            return False
        # The words that attribute a value stand in its clause, or in a neighbour that has no values of its own.
        own = sentence.clauses[index]
        near = [part for part in sentence.clauses[max(index - 1, 0) : index + 2] if part is own or not part.quantities]
        is_attributed = any(not part.tags.isdisjoint(("mood.quoting", "not.before")) for part in near)
        # "Not enough for the 30" names a price, where in engineering the same words give a verdict.
        is_attributed |= "verdict.strain" in own.tags and all(grounds.accounts for grounds in self._cited)
        is_quoting = not self._cited or sentence.is_question or is_attributed
        if not is_quoting or ("verdict.pass" in sentence.tags and sentence.tags.isdisjoint(("not", "mood.unreal"))):
            return False
        if isinstance(claim, FigureClaim):
            return (claim.quantity.value, claim.unit) in self._asked_values or (
                claim.quantity.value,
                None,
            ) in self._asked_values
        return (
            isinstance(claim, MoveClaim)
            and claim.role != "best"
            and (claim.written.target, claim.written.pieces) in self._asked_values
        )

    @cached_property
    def _asked_values(self) -> set[tuple[object, object]]:
        tokens = list(self._read(self._request.user_text).tokens())
        moves = {(token.written.target, token.written.pieces) for token in tokens if isinstance(token, Move)}
        return {
            *moves,
            *(
                (token.value, unit)
                for token in tokens
                if isinstance(token, Quantity)
                for unit in {token.unit, token.unit and ""}
            ),
        }
