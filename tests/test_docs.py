"""The examples in the docs run as they stand."""

import asyncio
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

from agent_tools.cli import app
from tests.samples import ROOT
from tests.scripted_model import scripted_model
from tests.servers import serving

AGENTS = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
TRUTH = "The design fails."
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
COMMANDS = {
    page.name: commands
    for page in PAGES
    if (
        commands := re.findall(
            r"^(?:echo '[^']*' \| )?\./run (?!demo|test|serve|bench).*", page.read_text(encoding="utf-8"), re.MULTILINE
        )
    )
}
EXAMPLES = {
    f"{page.name}:{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
    if "print(" in code  # The plugin is run by the tests of profiles.
}


@pytest.fixture
def model():
    """Lowers the loads, then asks honestly, then lies about the result, then tells the truth."""
    with scripted_model() as model:
        calls = ({"loads": [{"current_a": 385, "count": 2}]}, {"transformer_kva": 400})
        model.play(*(("design_substation", call) for call in calls), "It passes.", TRUTH)
        yield {"MODEL": "m", "OPENAI_API_KEY": "k", "OPENAI_BASE_URL": model.environment["CALCGATE_MODEL_URL"]}


@pytest.mark.parametrize("name", EXAMPLES)
def test_python_example(name, environment, model, tmp_path):
    (script := tmp_path / "example.py").write_text(EXAMPLES[name], encoding="utf-8")
    done = subprocess.run(
        [sys.executable, script], env=environment | model, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert (
        done.stdout.startswith("FAIL") and done.stdout.strip().endswith(TRUTH)
        if "openai" in EXAMPLES[name]
        else done.stdout
    )


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_curl_example(environment, tmp_path):
    with serving(environment, tmp_path / "log") as api:
        command = re.search(r"^curl .*", AGENTS, re.MULTILINE)[0].replace("localhost:8000", str(api.base_url))
        done = subprocess.run(shlex.split(command), capture_output=True, text=True, timeout=60)
    assert json.loads(done.stdout)["status"] == "PASS"


def test_desktop_entry(environment, tmp_path):
    entry = json.loads(re.search(r"```json\n(.*?)```", AGENTS, re.DOTALL)[1])["mcpServers"]["calcgate"]
    command = entry["command"].replace("/path/to/calcgate", str(ROOT))

    async def names():
        async with Client(
            StdioServerParameters(command=command, args=entry["args"], env=environment, cwd=tmp_path)
        ) as client:
            return [tool.name for tool in (await client.list_tools()).tools]

    assert "check_reply" in asyncio.run(names())


def test_the_reference_is_current():
    generator = runpy.run_path(ROOT / "docs/reference.py")
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"](), "run docs/reference.py"


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_run(name, tmp_path, monkeypatch):
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CALCGATE_HOME", str(tmp_path / "home"))
    for command in COMMANDS[name]:
        echoed, _, arguments = command.partition("./run ")
        done = CliRunner().invoke(
            app, shlex.split(arguments), "".join(shlex.split(echoed)[1:2]), catch_exceptions=False
        )
        assert done.exit_code in (0, 4 * ("FAIL" in done.stdout)), command + done.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
