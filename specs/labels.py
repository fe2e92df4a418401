"""What people call the fields of a request."""

from specs.languages import Lang
from specs.units import unit_in_name
from specs.vocabulary import entries


def label(field: str, lang: Lang) -> str:
    """A field that the vocabulary lacks, such as a plugin's, is called by its own words.

    >>> label("hv_fuse_a", "fr"), label("length_m", "ru"), label("top_speed_kg", "ru")
    ('fusibles', 'длина', 'top speed')
    """
    stem = field.rpartition("_")[0] if unit_in_name(field) else field
    entry = entries("fields").get(f"label.{field}") or entries("fields").get(f"label.{stem}")
    return str(entry[lang]) if entry else stem.replace("_", " ")
