"""Tells which language a text is in: by its alphabet, and within one alphabet by small words and accents."""

from collections import Counter

from specs.language.lemmas import alphabet_of
from specs.languages import LANGS, LANGUAGES, Lang

_MARKS = {lang: frozenset(language.marks.split()) for lang, language in LANGUAGES.items()}
_USUAL_ALPHABET = LANGUAGES[LANGS[0]].alphabet


def language_of(text: str, stated: Lang | None) -> Lang:
    """The stated language decides only where the text does not.

    >>> language_of("Dg4 est une gaffe", "en"), language_of("Ход Qg4 плох", None), language_of("Dg4??", "fr")
    ('fr', 'ru', 'fr')
    >>> language_of("Zoé spent 7 stars.", "en"), language_of("Zoé gagne 7 étoiles.", "en")
    ('en', 'fr')
    """
    leaders = languages_of(text)
    return stated if stated and len(leaders) > 1 else leaders[0]


def languages_of(text: str) -> list[Lang]:
    """Several, if the text does not tell them apart."""
    words = [word.strip(".,:;!?") for word in text.split()]
    alphabet = _alphabet([word for word in words if word[:3].isalpha() and len(word) > 1])
    # The accent in a name like Zoé says nothing of the text.
    common = "" if text.isascii() else " ".join(word for word in words if word[:1].islower())
    lowered = [word.lower() for word in words]
    scores = {
        lang: sum(map(_MARKS[lang].__contains__, lowered)) + sum(map(common.count, language.accents))
        for lang, language in LANGUAGES.items()
        if language.alphabet == alphabet
    }
    return [lang for lang, score in scores.items() if score == max(scores.values())]


def _alphabet(words: list[str]) -> str:
    """Texts in other alphabets borrow Latin words, so a third of the words is enough for one of those."""
    counts = Counter(alphabet_of(word) for word in words if not word.isascii())
    others = {language.alphabet for language in LANGUAGES.values()} - {_USUAL_ALPHABET}
    return next((alphabet for alphabet in sorted(others) if 3 * counts[alphabet] > len(words)), _USUAL_ALPHABET)
