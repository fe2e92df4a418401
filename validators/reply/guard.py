"""Runs the stages over a reply."""

from collections.abc import Sequence

from specs.errors import TooLarge
from specs.guard import GuardRequest, GuardVerdict, Violation
from specs.limits import MAX_REPLY_CHARS
from specs.vocabulary import Words
from validators.normalize import language_of, normalize
from validators.reply.claims import extract
from validators.reply.clauses import split_clauses
from validators.reply.grounds import Grounds
from validators.reply.matching import objection
from validators.reply.notation import find_notation


def check_reply(request: GuardRequest, results: Sequence[Grounds], context: Sequence[Grounds]) -> GuardVerdict:
    """Accept a reply only if every claim in it holds in a cited result."""
    if len(request.text) > MAX_REPLY_CHARS:
        raise TooLarge(f"The text has {len(request.text)} characters; the limit is {MAX_REPLY_CHARS}.", "text")
    plain = normalize(request.text)
    lang = language_of(plain.text, request.lang)
    violations = []
    for clause in split_clauses(plain, list(find_notation(plain, lang)), lang):
        for claim in extract(clause):
            if objected := objection(claim, [*results, *context]):
                span = plain.span(claim.start, claim.end)
                found = request.text[slice(*span)]
                violations.append(Violation(kind=objected[0], span=span, found=found, message=objected[1]))
    own_text = "\n\n".join(grounds.envelope.text for grounds in results) or Words("common", lang)("no_results")
    return GuardVerdict(
        ok=not violations, violations=tuple(violations), safe_text=own_text if violations else request.text
    )
