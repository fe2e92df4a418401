"""A language is one folder, and reading words are no part of a result."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.samples import ROOT

PACKAGES = ("agent_tools", "calculators", "specs", "validators")
READ = """
import json, sys
from agent_tools import Context, Toolbox
with Toolbox("home") as toolbox:
    spec = toolbox.read_spec("design_substation", sys.argv[1])
    envelope = toolbox.call("design_substation", {"lang": sys.argv[2]}, Context(specs=[spec.id]))
    print(json.dumps([spec.values, spec.unread, envelope.id]))
"""


@pytest.fixture
def copy(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def read(folder, text, lang):
    command, environment = [sys.executable, "-c", READ, text, lang], os.environ | {"PYTHONPATH": str(folder)}
    return json.loads(subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True).stdout)


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_a_fourth_language_is_one_new_folder(copy):
    german = shutil.copytree(copy / "specs/words/en", copy / "specs/words/de")
    edit(german / "language.toml", "order = 1", "order = 4")
    edit(
        german / "language.toml",
        'marks = "and are at be by for has in is it not of that the this to was with you your"',
        'marks = "zwei mit"',
    )
    edit(german / "reading_numbers.toml", 'number.2 = "two', 'number.2 = "zwei')
    edit(german / "reading_substation.toml", '\nline = "', '\nline = "leitung | ')
    edit(german / "reading_substation.toml", '\nsized = "', '\nsized = "mit | ')
    assert read(copy, "Zwei Leitungen mit 200 A", "de")[:2] == [{"loads": [{"count": 2, "current_a": 200}]}, []]


def test_a_new_reading_word_changes_no_results_id(copy):
    before = read(copy, "Two lines of 200 A", "en")
    edit(copy / "specs/words/en/reading_substation.toml", '\nline = "', '\nline = "spur | ')
    assert read(copy, "Two spurs of 200 A", "en") == before
