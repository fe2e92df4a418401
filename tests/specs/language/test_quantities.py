import pytest

from specs.language.quantities import Quantity, with_quantities
from specs.language.tokens import lexicon_of, tokenize


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("1,200 A and 0.85", "en", [(1200, "A"), (0.85, None)]),
        ("1 200,5 А, 630 кВ·А", "ru", [(1200.5, "A"), (630, "kVA")]),
        ("2x600A", "en", [(2, None), (600, "A")]),
        ("12,5 кв. м и 10 кВ. Мощность", "ru", [(12.5, "m²"), (10, "kV")]),
        ("12 m2, 3 a room, at -5 °C", "en", [(12, "m²"), (3, None), (-5, "°C")]),
        ("six hundred and thirty kilovolt-amperes", "en", [(630, "kVA")]),
        ("twelve hundred amps, four point one seven square metres", "en", [(1200, "A"), (4.17, "m²")]),
        ("two and three", "en", [(2, None), (3, None)]),
        ("шестисот тридцати ампер, полтора метра", "ru", [(630, "A"), (1.5, "m")]),
        ("тысяча двести пятьдесят ампер", "ru", [(1250, "A")]),
        ("восемьдесят четыре целых семь десятых процента", "ru", [(84.7, "%")]),
        ("quatre-vingt-quinze pour cent, soixante et onze", "fr", [(95, "%"), (71, None)]),
        ("deux mille cinq cents kVA, un mètre et demi, une chambre", "fr", [(2500, "kVA"), (1.5, "m")]),
        ("sheet A3, breaker QF1", "en", []),
    ],
)
def test_numbers_are_read_with_their_units(text, lang, expected):
    tokens = with_quantities(tokenize(text, 0, len(text), [lexicon_of(lang)]), text, lang)
    assert [(token.value, token.unit) for token in tokens if isinstance(token, Quantity)] == expected
