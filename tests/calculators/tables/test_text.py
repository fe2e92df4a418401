import random

import pytest

from calculators.tables.text import decoded, decoded_lines
from specs.errors import InvalidInput

RUSSIAN = [
    "Наименование;Мощность, кВт\nНасос;5\nИТОГО;5\n",
    "КОМНАТА;ПЛОЩАДЬ\nСПАЛЬНЯ;14,5\n",
    "Комната;Площадь\nСпальня 12;14,5\n",
    '[White "Иванов"]\n[Black "Петрова"]\n\n1. e4 e5 2. Кf3 Кc6 3. Сb5 *\n',
]
WESTERN = [
    "Désignation;Quantité;Puissance (kW)\nÉclairage;2;4,5\n",
    "Pièce;Surface (m²)\nEntrée;12\nSéjour;20\n",
    '[White "Réti"]\n[Black "Grünfeld"]\n\n1. Nf3 {Le début préféré de Réti} *\n',
]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_russian(encoding):
    assert [decoded(text.encode(encoding)) for text in RUSSIAN] == RUSSIAN


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_western(encoding):
    assert [decoded(text.encode(encoding)) for text in WESTERN] == WESTERN


def test_line_ends():
    assert decoded(b"Pump;5\r\nFan;7\r" * 20 + b"\x1a") == "Pump;5\nFan;7\n" * 20


@pytest.mark.parametrize("content", [b"PK\x03\x04", bytes(64), random.Random(1).randbytes(500)])
def test_binary_is_refused(content):
    with pytest.raises(InvalidInput, match="binary"):
        decoded(content)


def test_a_stream_is_decoded_by_its_head(tmp_path):
    (path := tmp_path / "text").write_bytes(RUSSIAN[3].encode("cp1251") * 1000)
    assert "".join(decoded_lines(path)) == RUSSIAN[3] * 1000
