"""The phrases that a request's fields give by themselves: "load: 800", "a load of 800 kg", "no sprinklers"."""

import re
from collections import Counter
from collections.abc import Iterator

from pydantic import BaseModel

from specs.contract import Lang, Owner
from specs.labels import label
from specs.language.patterns import expanded
from specs.languages import mixed_with
from specs.units import scale_of, unit_in_name
from specs.vocabulary import entries
from validators.anchor.ownership import Rule, paths_of

_SUBJECT_GROUPS = ("thing", "aspect")
_NOTATION = re.compile(r"[\[\]{}<>|*_]")


def plain_phrases(request: type[BaseModel], lang: Lang, subject: str) -> list[str]:
    """A name that two like fields share is left out. `subject` is the name of a tool with no phrases of its own."""
    paths = paths_of(request)
    fields = {path: rule for path, rule in paths.items() if rule.owner is not Owner.FREE and not rule.model}
    listed = {path for path in fields if paths[path.partition(".")[0]].is_list}
    names = {path: [] if path in listed else _names(path, request, lang, has_book=not subject) for path in fields}
    sharing = Counter((name, _measures(fields[path])) for path in fields for name in names[path])
    customers = Counter(_measures(rule) for rule in fields.values() if rule.owner is Owner.CUSTOMER)

    phrases = [f"[<place>,] [<article>,] {word} {{subject=true}}" for word in subject.split("_") if word]
    for path, rule in fields.items():
        own = [name for name in names[path] if sharing[name, _measures(rule)] == 1]
        spelled = [_words(path.replace(".", " ")), _words(path.rpartition(".")[2])]
        if rule.is_number:
            phrases += [f"{name} [:,=] {_value(path, rule, bare=True)}" for name in spelled[: 1 + (path in listed)]]
            phrases += _of_a_number(path, rule, own, has_book=not subject)
            # A customer's figure must never be taken for a rating, so a designer's field has to be named.
            is_only = rule.owner is Owner.CUSTOMER and customers[_measures(rule)] == 1
            if subject and rule.unit and is_only and "." not in path:
                phrases.append(f"[<article>,<of>,] {_value(path, rule)}")
        else:
            phrases += _of_a_choice(path, rule, [spelled[1], *own], has_book=not subject)
    return phrases


def _measures(rule: Rule) -> str:
    return scale_of(rule.unit or "")[0] if rule.is_number else "choice"


def _words(text: str) -> str:
    return " ".join(_NOTATION.sub(" ", text).split())


def _names(path: str, request: type[BaseModel], lang: Lang, *, has_book: bool) -> list[str]:
    """What the field is called, alone and beside what its parent is called."""
    parent, _, name = path.rpartition(".")
    stem = name.rpartition("_")[0] if unit_in_name(name) else name
    own = [_words(stem), _words(label(name, lang)), *_spellings(paths_of(request)[path], lang, has_book)]
    if parent:
        around = dict.fromkeys([_words(parent.rpartition(".")[2]), _words(label(parent, lang))])
        pairs = [pair for outer in around for inner in own for pair in (f"{outer} {inner}", f"{inner} <of> {outer}")]
        own += pairs
    return list(dict.fromkeys(filter(None, own)))


def _spellings(rule: Rule, lang: Lang, has_book: bool) -> Iterator[str]:
    """The guard's words for a subject are loose ("unit" for a transformer), so a book lists its own."""
    subjects = entries("reading_subjects")
    for name in rule.called:
        known = [subjects[key] for group in _SUBJECT_GROUPS if (key := f"{group}.{name}") in subjects]
        if not known:
            yield _words(name)
        elif not has_book:
            yield from (phrase for entry in known for own in mixed_with(lang) for phrase in expanded(entry[own]))


def _value(path: str, rule: Rule, *, bare: bool = False) -> str:
    if rule.unit and f"unit.{rule.unit}" not in entries("reading_numbers"):
        return f"{{{path}:{rule.unit}}} [{_words(rule.unit)}{',' if bare else ''}]"
    return f"{{{path}:{rule.unit}}}" if bare and rule.unit else f"{{{path}}}"


def _of_a_number(path: str, rule: Rule, names: list[str], *, has_book: bool) -> Iterator[str]:
    # A bare count after a name may number a thing ("floor 2"), which only a book can tell.
    link = "<is>" if has_book and not rule.unit else "[<is>,]"
    for name in names:
        yield f"[<article>,] {name} {link} {_value(path, rule)}"
        yield f"{name} [:,=] {_value(path, rule, bare=True)}"
        yield f"[<article>,] {_value(path, rule)} {name}"


def _of_a_choice(path: str, rule: Rule, names: list[str], *, has_book: bool) -> Iterator[str]:
    if True in rule.choices:
        for name in names:
            yield f"{name} [:,=] <yes> {{{path}=true}} | {name} [:,=] <no> {{{path}=false}}"
            if not has_book:
                yield f"[<article>,] {name} {{{path}=true}} | <without> {name} {{{path}=false}}"
        return
    for choice in filter(str.isidentifier, rule.choices):
        yield from (f"{name} [:,=] {_words(choice)} {{{path}={choice}}}" for name in names)
        if not has_book:
            yield f"[<article>,] {_words(choice)} {{{path}={choice}}}"
