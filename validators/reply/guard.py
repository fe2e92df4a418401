"""Runs the stages over a reply, and says how each of its sentences stands."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from specs.checks import Status
from specs.errors import TooLarge
from specs.guard import GuardRequest, GuardVerdict, Kind, SentenceStanding, Standing, Violation
from specs.language.detection import language_of
from specs.language.plain import normalize
from specs.limits import MAX_REPLY_CHARS
from specs.places import field_place
from specs.vocabulary import Words
from specs.wording import say
from validators.anchor.books import reply_book
from validators.anchor.matcher import Matcher
from validators.anchor.pieces import pieces_of
from validators.reply.claim import Case, ClaimChecker, Found, Objection, Span
from validators.reply.clauses import ReplyText, read
from validators.reply.falsehoods import falsehoods
from validators.reply.phrases import phrases_in
from validators.reply.result_facts import ResultFacts
from validators.reply.sentences import Part, filled, joined, parts_of, without_statements

_MOST_VIOLATIONS = 50
_LONGEST_SENTENCE = 600
"""In characters. A longer one is read in lengths of this, and is never verified."""
_SECRET = Objection(Kind.FORBIDDEN, "This statement may not be said now. Leave it out.")
_OUTDATED = Objection(Kind.WRONG_VERDICT, "This statement is of an earlier design. Use those of the latest result.")


class Trial:
    """One reply with its checkers."""

    def __init__(
        self,
        request: GuardRequest,
        results: Sequence[ResultFacts],
        context: Sequence[ResultFacts],
        kinds: Sequence[type[ClaimChecker]],
    ) -> None:
        _check_sizes(request)
        self._request, self._results, self._cited = request, results, list(dict.fromkeys([*context, *results]))
        self._designs = [each for each in self._cited if not any(kind.speaks_for(each) for kind in kinds)]
        self._parts = list(parts_of(request.text, self._cited))
        reading = self._read(without_statements(request.text, self._parts))
        self._case = Case(results, self._cited, reading, self._read(request.user_text))
        self._checkers = [checker for kind in kinds if (checker := kind(self._case)).is_called()]
        self._violations: dict[Span, Violation] = {}
        self._verified: list[Span] = []

    def _read(self, text: str) -> ReplyText:
        plain, cited = normalize(text), self._cited
        stated = self._request.lang or next(
            (result_facts.envelope.request["lang"] for result_facts in reversed(cited)), None
        )
        return read(
            plain,
            language_of(plain.text, stated),
            [result_facts.names for result_facts in cited if result_facts.names],
            set[str]().union(*(result_facts.numbers for result_facts in cited)),
            chess=len(self._designs) < len(cited) or not cited,
            quotes=set[str]().union(*(result_facts.quotes for result_facts in cited)),
        )

    def verdict(self) -> GuardVerdict:
        is_strict, plain = self._request.mode == "strict", self._case.reading.plain
        found = [pair for at, part in enumerate(self._parts) if not part.source for pair in self._heard(part, at)]
        for part in self._parts:
            if part.source and (objection := self._against_statement(part, part.source)):
                self._object(part.span, objection)
        found += [pair for checker in self._checkers for pair in checker.finish()]
        told = self._cited if is_strict else [each for part in self._parts for each in part.tells]
        self._verified.sort()
        found += [pair for pair in falsehoods(self._case, self._designs, told) if not self._is_verified(*pair)]
        for span, objection in found:
            self._object(plain.span(*span), objection)
        self._settle(is_strict)
        violations = [self._violations[span] for span in sorted(self._violations)[:_MOST_VIOLATIONS]]
        safe_text, places = self._safe_text(is_strict)
        sentences = [
            SentenceStanding(span=part.span, status=part.standing, safe_span=places.get(part.span))
            for part in self._parts
        ]
        return GuardVerdict(ok=not violations, violations=(*violations,), safe_text=safe_text, sentences=(*sentences,))

    def _object(self, span: Span, objection: Objection) -> None:
        found = self._request.text[slice(*span)]
        self._violations.setdefault(
            span, Violation(kind=objection.kind, span=span, found=found, message=objection.message)
        )

    def _is_verified(self, span: Span, objection: Objection) -> bool:
        """A phrase that holds knows better what its numbers are than the words around them tell."""
        before = bisect_right(self._verified, (span[0], MAX_REPLY_CHARS))
        start, end = self._verified[before - 1] if before else (0, 0)
        return start <= span[0] < span[1] <= end and objection.kind in (Kind.INVENTED_NUMBER, Kind.WRONG_SUBJECT)

    def _heard(self, part: Part, number: int) -> Iterator[Found]:
        """A sentence is verified if phrases that hold, and courtesies, read every word of it."""
        plain, lang = self._case.reading.plain, self._case.reading.lang
        first, last = (bisect_left(plain.origins, at) for at in part.span)
        is_whole, has_claims = last - first <= _LONGEST_SENTENCE and not plain.is_tampered(first - 1, last + 1), False
        for start in range(first, last, _LONGEST_SENTENCE):
            text = plain.text[start : min(start + _LONGEST_SENTENCE, last)]
            pieces = pieces_of(text, lang, has_moves=any(checker.has_moves for checker in self._checkers))
            open_places = {at for at, piece in enumerate(pieces) if not piece.is_mark}
            for checker in self._checkers:
                for phrase in phrases_in(reply_book(checker.book, lang), text, pieces, start, number):
                    rulings = [checker.hear(said) for said in phrase.claims]
                    yield from (pair for ruling in rulings for pair in ruling.objections)
                    if all(ruling.holds for ruling in rulings):
                        self._verified += [said.span for said in phrase.claims]
                        if not phrase.is_guess:
                            open_places -= set(phrase.places)
                            has_claims |= bool(rulings)
                            part.leans |= any(ruling.leans for ruling in rulings)
                            part.tells |= {ruling.tells for ruling in rulings if ruling.tells}
            if open_places:
                is_whole, part.doubt = False, part.doubt or text[pieces[min(open_places)].token.start :][:30]
            if start == first:
                book = reply_book("reading_results", lang)
                part.leans |= bool(pieces and Matcher(book, text, pieces).matches(book.words["leaning"], 0))
        if is_whole:
            part.standing = Standing.VERIFIED if has_claims else Standing.COURTESY

    def _against_statement(self, part: Part, source: ResultFacts) -> Objection | None:
        later = self._cited[self._cited.index(source) + 1 :]
        if source.checks and any(each.envelope.tool == source.envelope.tool for each in later):
            return _OUTDATED
        if part.text.endswith(source.statements[0].text):
            part.tells.add(source)
        return None if all(checker.may_tell(part.text, source) for checker in self._checkers) else _SECRET

    def _settle(self, is_strict: bool) -> None:
        starts, is_dropped = [part.span[0] for part in self._parts], False
        for start, end in self._violations:
            for part in self._parts[max(bisect_right(starts, start) - 1, 0) : bisect_left(starts, end)]:
                part.standing = Standing.FALSE
        for part in self._parts if is_strict else ():
            if part.standing is Standing.UNVERIFIED:
                message = f"Code cannot verify this from «{part.doubt}» on. Use a statement's {{id}}, or leave it out."
                self._object(part.span, Objection(Kind.UNVERIFIED, message))
            elif part.standing.is_kept and part.leans and is_dropped:
                part.standing = Standing.UNVERIFIED
                self._object(part.span, Objection(Kind.UNVERIFIED, "This leans on a sentence that was left out."))
            is_dropped = not part.standing.is_kept

    def _safe_text(self, is_strict: bool) -> tuple[str, dict[Span, Span]]:
        reply, kept = self._request.text, [part for part in self._parts if part.standing.is_kept]
        if is_strict and kept:
            opening = " ".join(self._verdicts_untold({each for part in kept for each in part.tells}))
            return joined(reply, self._parts, opening)
        if not is_strict and not self._violations:
            return filled(reply, self._parts)
        own = [self._discreet(each) for each in self._results or [each for each in self._cited if each.forbidden][-1:]]
        lang = self._request.lang or self._case.reading.lang
        return "\n\n".join(dict.fromkeys(filter(None, own))) or Words("common", lang)("no_results"), {}

    def _verdicts_untold(self, told: set[ResultFacts]) -> Iterator[str]:
        """Of each design, and of the first other result. Of several designs, each is told with what it is."""
        checked = [each for each in self._results if each.checks and not self._is_superseded(each)]
        for each in [*checked, *[each for each in self._results if not each.checks][:1]]:
            if len(checked) > 1 or each not in told:
                own = [one.text for one in each.statements[: 2 if len(checked) > 1 else 1]]
                yield from (one for one in own if all(checker.may_tell(one, each) for checker in self._checkers))

    def _is_superseded(self, result_facts: ResultFacts) -> bool:
        later = self._cited[self._cited.index(result_facts) + 1 :]
        return result_facts.envelope.status is Status.FAIL and any(result_facts.is_same_job(each) for each in later)

    def _discreet(self, result_facts: ResultFacts) -> str:
        """A result's own text, less the sentences in which it gives another's secret."""
        text = result_facts.envelope.text
        for one in result_facts.statements:
            if one.text in text and not all(checker.may_tell(one.text, result_facts) for checker in self._checkers):
                text = text.replace(f" {one.text}", "").replace(one.text, "")
        return text.strip()


def _check_sizes(request: GuardRequest) -> None:
    for field in ("text", "user_text"):
        if (size := len(getattr(request, field))) > MAX_REPLY_CHARS:
            raise TooLarge(
                f"`{field}` has {size} characters; the limit is {MAX_REPLY_CHARS}.",
                field,
                text=say("input.long_text", place=field_place(field), count=size, most=MAX_REPLY_CHARS),
            )
