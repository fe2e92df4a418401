"""The facts of one result, derived from its tool's declaration and the vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from specs.checks import Check, Status
from specs.contract import Lang, Measure
from specs.envelope import Envelope
from specs.facts import Fact, Figure, Forbidden, Quote, Term
from specs.files import described
from specs.language.detection import language_of
from specs.language.lexicon import Lexicon
from specs.language.patterns import TOKEN, folded
from specs.language.plain import normalize
from specs.language.quantities import Quantity
from specs.language.tokens import lexicon_of, tokenize
from specs.statements import numbered, told_in
from specs.tool import AnyTool
from specs.units import unit_in_name
from specs.vocabulary import entries
from validators.anchor.ownership import customers_part
from validators.reply.clauses import read, subjects
from validators.reply.known import FROM_CHECK, Figures, Known, Standing

T = TypeVar("T")
_NUMBERS = re.compile(r"(?<!\w)(\d+)(?:–(\d+))?(?!\w)")
_LONGEST_RANGE = 500


@dataclass(frozen=True)
class KnownCheck:
    check: Check
    name_tags: frozenset[str]
    """From its id alone."""
    tags: frozenset[str]

    @cached_property
    def has_items(self) -> bool:
        return any(tag.startswith("item.") for tag in self.tags)


@cache
def _subject_tags() -> Mapping[str, str]:
    return {
        key.partition(".")[2]: key for key in entries("reading_subjects") if key.startswith(("thing", "aspect", "mode"))
    }


class ResultFacts:
    """What a reply may rest on. `names` and `numbers` are what the result calls its own items."""

    def __init__(self, tool: AnyTool, envelope: Envelope, detail: BaseModel) -> None:
        self.envelope, self.detail = envelope, detail
        # A result that was stored without statements has those of its text.
        self.statements = envelope.statements or numbered(envelope.id, told_in(envelope.text, envelope.request["lang"]))
        self.customers_values = customers_part(tool.request, envelope.request)
        words = tokenize(tool.description, 0, len(tool.description), [lexicon_of("en")])
        self.designs = {design for word in words for design in word.members("design")}
        """What people call the whole: a substation, a building."""
        self.names = Lexicon()
        self.numbers: set[str] = set()
        self.strings: list[str] = [tool.description, *envelope.versions.values()]
        self._items: dict[str, set[str]] = defaultdict(set)
        self._checks: list[Check] = []

        request, result = tool.request.model_validate(envelope.request), tool.result.model_validate(envelope.result)
        asked = Counter(self._walk(request, frozenset()))
        known = {*asked, *self._walk(result, frozenset())}
        if fix := envelope.result.get("fix"):
            mended = Counter(self._walk(tool.request.model_validate(envelope.request | fix), frozenset()))
            # Among like items a value may only have moved, so all that are like a changed one count.
            changed = {(one.unit, one.tags) for one in mended - asked}
            known |= {one._replace(standing=Standing.FIX) for one in mended if (one.unit, one.tags) in changed}
        self.quotes: set[str] = set()
        """What quotes a user's file or names, and so claims nothing where it stands whole."""
        if source := envelope.source:
            self.quotes = {normalize(described(source, envelope.request["lang"])).text}
            self.strings += [source.file, described(source, envelope.request["lang"])]
            known |= {Known(len(traces), "", frozenset()) for traces in (source.read, source.skipped)}
        facts: list[Fact] = list(tool.facts(detail)) if tool.facts else []
        known |= {self._known(fact) for fact in facts if isinstance(fact, Figure)}
        self.checks = [KnownCheck(check, self._english(check.id), self._check_tags(check)) for check in self._checks]
        known |= {*self._check_figures(), *self._asides(result)}

        self.figures = Figures(known)
        self.fixes = Figures([one for one in known if one.standing is Standing.FIX])
        for unit in sorted({one.unit for one in known} - {""}):
            if f"unit.{unit}" not in entries("reading_numbers"):
                self.names.add(f"unit.{unit}", TOKEN.findall(folded(unit)))
        self._facts, self._derived = facts, dict[object, Any]()
        self.quotes |= {fact.text for fact in self.facts_of(Quote)}
        self.terms = {fact.key for fact in self.facts_of(Term)}
        self.forbidden = [fact.fact for fact in self.facts_of(Forbidden)]
        self.size = len(known) + len(facts) + len(self.statements)
        """Roughly in proportion to the memory that it takes."""

    def facts_of(self, kind: type[T]) -> list[T]:
        if kind not in self._derived:
            self._derived[kind] = [fact for fact in self._facts if isinstance(fact, kind)]
        return cast(list[T], self._derived[kind])

    def derived(self, derive: Callable[["ResultFacts"], T]) -> T:
        """What a checker works out from this result, once."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])

    def is_same_job(self, other: "ResultFacts") -> bool:
        return (self.envelope.tool, self.customers_values) == (other.envelope.tool, other.customers_values)

    def _known(self, figure: Figure) -> Known:
        return Known(
            figure.value, figure.unit, self._tags(*figure.called), Standing.LIMIT if figure.is_limit else Standing.VALUE
        )

    def _tags(self, *called: str) -> frozenset[str]:
        """Plain words that are no subject of the vocabulary become one for this result, all meaning the same."""
        tags = {_subject_tags()[name] for name in called if name in _subject_tags()}
        if own := [name for name in called if name not in _subject_tags()]:
            tags = tags or {f"aspect.{folded(own[0])}"}
            for name in own:
                self.names.add_name(min(tags), name)
        return frozenset(tags)

    def _item(self, name: str) -> set[str]:
        tags = {f"item.#{number}" for number in re.findall(r"(?<!\w)\d+(?!\w)", name)[-1:]}
        self.numbers |= {tag.removeprefix("item.#") for tag in tags}
        if not name.isdecimal() and len(name) > 1:
            tags.add(f"item.{folded(name)}")
            self.names.add_name(f"item.{folded(name)}", name)
        return tags

    def _walk(self, model: BaseModel, tags: frozenset[str]) -> Iterator[Known]:
        """A model with a `name` or `numbers` is an item, and its `kind` is a subject of all its numbers."""
        if isinstance(model, Check):
            self._checks.append(model)
            self.strings += [model.source, model.subject, model.reason or ""]
            return
        fields = dict(model)
        own = {
            tag
            for key in ("name", "id", "account")
            if isinstance(fields.get(key), str)
            for tag in self._item(fields[key])
        }
        own |= {tag for number in fields.get("numbers") or () for tag in self._item(str(number))}
        if (kind := str(fields.get("kind"))) in _subject_tags():
            tags |= self._tags(kind)
        for tag in own:
            self._items[tag] |= own | tags
        for name, value in fields.items():
            marks = type(model).model_fields[name].metadata
            if measure := next((mark for mark in marks if isinstance(mark, Measure)), None):
                yield from self._values(value, measure.unit, tags | own | self._tags(*measure.called), is_measured=True)
            elif name != "numbers":
                unit = unit_in_name(name) or ""
                called = self._english(name) if isinstance(value, int | float) else frozenset()
                yield from self._values(value, unit, tags | own | called, is_measured=False)

    def _values(self, value: Any, unit: str, tags: frozenset[str], *, is_measured: bool) -> Iterator[Known]:
        if isinstance(value, BaseModel):
            yield from self._walk(value, tags)
        elif isinstance(value, str):
            self.strings.append(value)
        elif isinstance(value, tuple | list):
            if value and isinstance(value[0], BaseModel) and tags:
                yield Known(sum(getattr(item, "count", 1) for item in value), "", tags)
            for item in value:
                if is_measured or isinstance(item, BaseModel | str):  # Bare lists of numbers are coordinates.
                    yield from self._values(item, unit, tags, is_measured=is_measured)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield Known(value, unit, tags)

    def _subjects(self, text: str, lang: Lang) -> frozenset[str]:
        tokens = tokenize(text, 0, len(text), [lexicon_of(lang), self.names])
        return subjects({tag for token in tokens for tag in token.tags})

    def _english(self, name: str) -> frozenset[str]:
        return frozenset(tag for tag in self._subjects(name.replace("_", " "), "en") if not tag.startswith("mode.win"))

    def _check_tags(self, check: Check) -> frozenset[str]:
        """From the words of its id, and from the items that its subject names."""
        tags = set(self._english(check.id) or self._tags(*check.id.split("_")))
        if any(
            other.id.startswith(check.id + "_") and "mode.one_out" in self._english(other.id)
            for other in self._checks[:50]
        ):
            tags.add("mode.normal")
        text = normalize(check.subject).text
        named = self._subjects(text, language_of(text, self.envelope.request["lang"]))
        items = {tag for tag in named if tag.startswith("item.")}
        if check.status is not Status.INFO or not text[:1].isdecimal():  # "3 feeders" counts them.
            for first, last in _NUMBERS.findall(text):
                numbers = range(int(first), min(int(last or first), int(first) + _LONGEST_RANGE) + 1)
                items |= {tag for number in numbers for tag in self._item(str(number))}
        for item in items:
            tags |= self._items.get(item, set())
        return frozenset(tags | items | {tag for tag in named if tag.startswith("thing.")})

    def _check_figures(self) -> Iterator[Known]:
        for status in Status:
            yield Known(sum(known.check.status is status for known in self.checks), "", self._tags("checks"))
        yield Known(len(self.checks), "", self._tags("checks"))
        for known in self.checks:
            check, general = known.check, frozenset(tag for tag in known.tags if not tag.startswith("item."))
            mark = set() if check.unit else {FROM_CHECK}
            if check.value is not None:
                yield Known(check.value, check.unit, known.tags | mark)
            if check.limit is not None:
                yield Known(check.limit, check.unit, general | mark, Standing.LIMIT)
            if (
                check.value is not None
                and check.limit is not None
                and (check.status is Status.FAIL or check.unit == "%")
            ):
                yield Known(round(abs(check.value - check.limit), 6), check.unit, general | mark, Standing.LIMIT)
            for number in re.findall(r"(?<![\w.])\d+(?:\.\d+)?", check.formula):
                yield Known(float(number), "", frozenset(), Standing.WORKING)

    def _asides(self, result: BaseModel) -> Iterator[Known]:
        """Numbers in the result's own sentences and names."""
        lang = self.envelope.request["lang"]
        for text in dict.fromkeys([*getattr(result, "assumptions", ()), *self.strings[1:]]):
            if len(text) < 2000 and any(map(str.isdecimal, text)) and " " in text:
                for token in read(normalize(text), lang, chess=False).tokens():
                    if isinstance(token, Quantity):
                        standing = Standing.ASIDE if token.unit else Standing.WORKING
                        yield Known(token.value, token.unit or "", frozenset(), standing)
