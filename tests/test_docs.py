"""The examples in the docs run as they stand."""

import re
import subprocess
import sys

import pytest

from tests.samples import ROOT

EXAMPLES = {
    f"{page.name}:{number}": code
    for page in sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_python_example(name, environment, tmp_path):
    (script := tmp_path / "example.py").write_text(EXAMPLES[name], encoding="utf-8")
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
