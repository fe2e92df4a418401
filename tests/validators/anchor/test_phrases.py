"""The table of phrases, `fixtures/phrases/briefs.jsonl`: each is read rightly or asked about."""

import json
import random
from dataclasses import replace

import pytest

from agent_tools.arguments import check_part
from calculators.building.tools import DESIGN_BUILDING
from calculators.substation.tools import DESIGN_SUBSTATION
from specs.errors import InvalidInput
from tests.samples import ROOT
from validators.anchor import brief_of
from validators.anchor.pieces import pieces_of
from validators.anchor.reading import read_for

TOOLS = {tool.name: tool for tool in (DESIGN_BUILDING, DESIGN_SUBSTATION)}
ROWS = [json.loads(line) for line in (ROOT / "fixtures/phrases/briefs.jsonl").read_text("utf-8").splitlines()]
UNKNOWN = {
    "en": ("blorp", "formerly", "notwithstanding", "tripled", "upstairs"),
    "ru": ("глокая", "раньше", "якобы", "умножить", "наверху"),
    "fr": ("zorglub", "autrefois", "hormis", "quadruplé", "dessus"),
}


def read(row, text=None):
    brief = replace(brief_of(text or row["text"], row["lang"]), lang=row["lang"], stated=row.get("stated", {}))
    return read_for(TOOLS[row["tool"]], brief)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:40])
def test_a_phrase_has_its_outcome(row):
    reading = read(row)
    assert bool(reading.unread or reading.doubts) is (row["outcome"] in ("after_yes", "asked"))
    if "values" in row:
        assert reading.values == row["values"]
    if row["outcome"] == "beyond_a_limit":
        with pytest.raises(InvalidInput):
            check_part(TOOLS[row["tool"]].request, reading.values)


def test_an_unknown_word_anywhere_in_a_fully_read_brief_holds_the_verdict_back():
    chance, passed = random.Random(1), []
    for row in (row for row in ROWS if row["outcome"] == "at_once"):
        text = brief_of(row["text"]).text
        gaps = [0, *(piece.token.end for piece in pieces_of(text, row["lang"]))]
        for at in chance.sample(gaps, min(3, len(gaps))):
            changed = f"{text[:at]} {chance.choice(UNKNOWN[row['lang']])} {text[at:]}"
            if not read(row, changed).unread:
                passed.append(changed)
    assert passed == []


@pytest.mark.parametrize("tool", TOOLS)
def test_a_jumble_of_known_words_is_read_without_a_crash(tool):
    chance = random.Random(2)
    rows = [row for row in ROWS if row["tool"] == tool]
    for _ in range(400):
        first, second = chance.sample(rows, 2)
        words = f"{first['text']} , {second['text']}".split()
        kept = [word for word in words if chance.random() < 0.8]
        reading = read(first | {"stated": second.get("stated", {})}, " ".join(kept) or "0")
        assert reading.values.keys() <= TOOLS[tool].request.model_fields.keys()
