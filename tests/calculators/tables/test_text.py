import random

import pytest

from calculators.tables.text import decoded, decoded_lines
from specs.errors import InvalidInput

RUSSIAN = ["Щит", "Насос;5 кВт", "ИТОГО", "Наименование;Мощность", "1. e4 e5 2. Кf3 Кc6", "Крd8", "Иванов", "ток, А"]
RUSSIAN += ["освещение", "Ввод;ВРУ-1", "Комната 12", "1. d4 Фd6", "Лифт", "да"]
WESTERN = ["Café", "Élise", "mat à la fin", "Van Nüss", "12 m²", "Désignation;Quantité", "œuvre", "N° 1", "été", "½-½"]
WESTERN += ["Peña", "Größe", "l’entrée", "ÉCLAIRAGE", "1\xa0200 €", "façade", "créée", "Où"]


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "utf-8", "utf-16-le", "utf-16-be", "utf-32-be"])
def test_short_russian(encoding):
    assert [decoded(text.encode(encoding)) for text in RUSSIAN] == RUSSIAN


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_short_western(encoding):
    assert [decoded(text.encode(encoding)) for text in WESTERN] == WESTERN


def test_line_ends():
    assert decoded(b"a\r\nb\rc\n\x1a") == "a\nb\nc\n"


@pytest.mark.parametrize("content", [b"%PDF-1.4", b"PK\x03\x04", bytes(64), random.Random(1).randbytes(500)])
def test_binary_is_refused(content):
    with pytest.raises(InvalidInput, match="binary"):
        decoded(content)


def test_a_stream_may_change_its_encoding_late(tmp_path):
    (path := tmp_path / "text").write_bytes(b"a\r" * 50_000 + "Réti\r\n".encode() + "Алехин".encode("cp1251"))
    assert list(decoded_lines(path))[-3:] == ["a\n", "Réti\n", "Алехин"]
