"""What a cable's type mark says of its conductors and insulation: АПвБШв is aluminium in XLPE."""

from calculators.tables.terms import term_in
from specs.substation import Load


def construction(mark: str) -> dict[str, str]:
    """Fields of a load. One that the mark leaves unclear, or whose kind the tables lack, is left out.

    >>> [list(construction(mark).values()) for mark in ("АПвБШв-1", "NYY-J", "ААБл")]
    [['aluminium', 'xlpe'], ['copper', 'pvc'], ['aluminium']]
    """
    terms = {"cable_material": term_in("material", mark), "insulation": term_in("insulation", mark)}
    return {name: term for name, term in terms.items() if term not in ("", "unclear")}


def as_marked(load: Load) -> Load:
    return load.model_copy(update=construction(load.cable_mark)) if load.cable_mark else load


def is_understood(load: Load) -> bool:
    """Whether its mark, if it has one, is of a cable that the tables cover."""
    marked = as_marked(load)
    is_foreign = term_in("insulation", load.cable_mark or "") == "unclear"
    return not load.cable_mark or bool(marked.cable_material and marked.insulation and not is_foreign)


def outlasts_a_fire(load: Load) -> bool:
    """By its mark, or in the ground. Where the mark is ours to choose, only copper is made fire-resistant."""
    is_resistant = term_in("fire_resistant", load.cable_mark) if load.cable_mark else load.cable_material != "aluminium"
    return load.laying == "soil" or bool(is_resistant)
