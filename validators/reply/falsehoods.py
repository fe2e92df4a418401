"""Looks through any wording for a number, a verdict or a source that the results do not hold."""

import re
from collections.abc import Collection, Iterator, Sequence

from specs.guard import Kind
from specs.language.clauses import Sentence
from specs.language.moves import Move
from specs.language.quantities import Quantity
from validators.reply.citations import Citation
from validators.reply.claim import Case, Claim, Found, Objection, weighed
from validators.reply.consistency import Consistency, Judged
from validators.reply.figure_reading import figure_claims
from validators.reply.figures import FigureClaim
from validators.reply.result_facts import ResultFacts
from validators.reply.surface import Form
from validators.reply.verdicts import Says, VerdictClaim, verdict_claims

_MOST_NORMS = 50
_DISGUISED = Objection(Kind.HOMOGLYPH, "This has look-alike, full-width or hidden characters. Write it plainly.")
_LEAKED = Objection(
    Kind.LEAK,
    "Raw JSON, placeholders and reasoning tags are not for a person. Write plain prose, and a statement's {id} as a "
    "sentence by itself.",
)


def falsehoods(case: Case, designs: Sequence[ResultFacts], told: Collection[ResultFacts]) -> Iterator[Found]:
    """`designs` are the cited results that pass or fail; `told` those whose verdict code has put in."""
    yield from _surface(case)
    consistency, judged = Consistency(case.results, case.cited, told), list[Judged]()
    asked = {(each.value, each.unit) for each in case.persons.tokens() if isinstance(each, Quantity)}
    for sentence in case.reading.sentences:
        own: list[Judged] = []
        for index, clause in enumerate(sentence.clauses):
            claims: list[Claim] = [*figure_claims(sentence, index)] if clause.quantities else []
            if (designs or not case.cited) and "verdict" in clause.tags:
                claims += verdict_claims(sentence, index)
            for claim in claims:
                cited = _judged_by(claim, designs) if isinstance(claim, VerdictClaim) else case.cited
                holds_in, objection = weighed(claim, cited)
                # The sentence of a false "it passes" may yet show it to be about the fix.
                if not objection or (isinstance(claim, VerdictClaim) and claim.says is Says.PASSES):
                    own.append(Judged(claim, clause, holds_in, objection))
                elif not (_was_asked(claim, asked) and _is_said_back(case, sentence, index, is_verdict=bool(designs))):
                    yield claim.span, objection
        yield from consistency.within(own, sentence) if "verdict" in sentence.tags else ()
        judged += own
    yield from consistency.untold(judged)


def _judged_by(claim: VerdictClaim, designs: Sequence[ResultFacts]) -> Sequence[ResultFacts]:
    """The designs that a verdict may be about: those that it names, or that check what it names."""
    if len(designs) < 2:
        return designs
    named = [each for each in designs if each.designs & claim.designs]
    knowing = [each for each in designs if any(known.tags & claim.about for known in each.checks)]
    return named or knowing or [each for each in designs if each.checks] or designs


def _was_asked(claim: Claim, asked: Collection[tuple[float, str | None]]) -> bool:
    return isinstance(claim, FigureClaim) and any((claim.quantity.value, unit) in asked for unit in (claim.unit, None))


def _is_said_back(case: Case, sentence: Sentence, index: int, *, is_verdict: bool) -> bool:
    """A person's own value may be said back to them, but not as a result."""
    # The words that attribute a value stand in its clause, or in a neighbour that has no values of its own.
    own = sentence.clauses[index]
    near = [part for part in sentence.clauses[max(index - 1, 0) : index + 2] if part is own or not part.quantities]
    is_attributed = any(not part.tags.isdisjoint(("mood.quoting", "not.before")) for part in near)
    # "Not enough for the 30" names a price, where of a design the same words give a verdict.
    is_attributed |= "verdict.strain" in own.tags and not is_verdict
    is_passed = "verdict.pass" in sentence.tags and sentence.tags.isdisjoint(("not", "mood.unreal"))
    has_secrets = any(result_facts.forbidden for result_facts in case.cited)
    return (not case.cited or sentence.is_question or is_attributed) and not is_passed and not has_secrets


def _surface(case: Case) -> Iterator[Found]:
    reading, persons = case.reading, case.persons.plain.original
    norms = [stretch for stretch in reading.stretches if stretch.form is Form.NORM and stretch.match["body"]]
    quotes = [re.escape(quote) for result_facts in case.cited for quote in result_facts.quotes]
    quoted = [found.span() for quote in quotes for found in re.finditer(quote, reading.plain.text)]
    for stretch in reading.stretches:
        span, text = (stretch.start, stretch.end), stretch.match[0]
        if (
            stretch.form is Form.MARK
            or text in persons
            or any(start <= span[0] and span[1] <= end for start, end in quoted)
        ):
            continue
        if stretch.form in (Form.DISGUISED_NUMBER, Form.LEAK):
            if not any(text in name for result_facts in case.cited for name in result_facts.strings):
                yield span, _LEAKED if stretch.form is Form.LEAK else _DISGUISED
            continue
        near = [norm for norm in norms[:_MOST_NORMS] if min(abs(norm.start - span[1]), abs(span[0] - norm.end)) < 12]
        if objection := weighed(Citation(stretch, tuple(norm.match["body"] for norm in near)), case.cited)[1]:
            yield span, objection
    for token in reading.tokens():
        if isinstance(token, Move) and token.written.disguised:
            yield (token.written.start, token.written.end), _DISGUISED
        elif isinstance(token, Quantity) and not token.in_words:
            unit = reading.plain.text[token.number_end : token.end]
            is_foreign = reading.lang != "ru" and any("А" <= char <= "я" for char in unit)
            if is_foreign or reading.plain.is_tampered(token.start, token.number_end):
                yield (token.start, token.end), _DISGUISED
