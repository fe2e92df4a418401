"""The examples in the docs run as they stand."""

import asyncio
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
import unicodedata
from contextlib import closing, nullcontext

import pytest
from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

from agent_tools.agent.config import Config
from agent_tools.agent.registry import ProfileRegistry
from agent_tools.agent.schedule import read_jobs
from agent_tools.agent.turn import Caller
from agent_tools.arguments import validated
from agent_tools.cli import app
from agent_tools.flows.jobs import Job
from agent_tools.yaml_input import read_yaml
from specs.agent import MessageRequest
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
            r"^(?:echo '[^']*' \| )?\./run (?!demo|test|serve|bench|extras).*",
            page.read_text(encoding="utf-8"),
            re.MULTILINE,
        )
    )
}
EXAMPLES = {
    f"{page.name}:{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
    if "print(" in code  # The plugin is run by the tests of profiles.
}


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def model():
    """Lowers the loads, then asks honestly, then lies about the result, then tells the truth."""
    with scripted_model() as model:
        calls = ({"loads": [{"current_a": 385, "count": 2}]}, {"transformer_kva": 400})
        model.play(*(("design_substation", call) for call in calls), "It passes.", TRUTH)
        yield {"MODEL": "m", "OPENAI_API_KEY": "k", "OPENAI_BASE_URL": model.environment["CALCGATE_MODEL_URL"]}


@pytest.mark.thorough
@pytest.mark.parametrize("name", EXAMPLES)
def test_python_example(name, environment, model, tmp_path):
    code, script = EXAMPLES[name], tmp_path / "example.py"
    with serving(environment, tmp_path / "log") if "localhost:8000" in code else nullcontext() as api:
        script.write_text(code.replace("localhost:8000", api.base_url.netloc.decode()) if api else code, "utf-8")
        done = subprocess.run(
            [sys.executable, script], env=environment | model, capture_output=True, text=True, timeout=120
        )
    assert (done.returncode, done.stderr, bool(done.stdout)) == (0, "", True)
    if "openai" in code:
        assert ("FAIL" in done.stdout[:200], ("2KTP-630" if api else TRUTH) in done.stdout) == (True, True)


@pytest.mark.parametrize("page", [page.name for page in PAGES[1:] if blocks(page.name, "console")])
def test_a_conversation_goes_as_shown(page, talk_as):
    for block in blocks(page, "console"):
        command, *turns = re.split(r"^> ", block, flags=re.MULTILINE)
        say = talk_as(command.split()[-1], page)
        for turn in turns:
            text, _, shown = turn.partition("\n")
            assert re.fullmatch(re.escape(shown.strip()).replace(r"\ …", ".*"), say(text), re.DOTALL)


@pytest.fixture
def talk_as(toolbox, monkeypatch):
    for name in ("CALCGATE_MODEL", "CALCGATE_MODEL_URL"):
        monkeypatch.delenv(name, raising=False)
    with closing(ProfileRegistry(toolbox)) as registry:

        def talk(name, page):
            def say(text):
                message = MessageRequest(text=text, conversation=page)
                return registry.send(name, message, Caller("docs", journal=page), may_start=True).text

            return say

        yield talk


def test_documents_are_those_that_calcgate_gives_and_takes(api, tmp_path):
    refused = api.post("/v1/tools/design_substation", json={"loads": [{"power_kw": 5, "cos_phi": 85}], "lang": "fr"})
    assert json.loads(unicodedata.normalize("NFKC", refused.text)) == json.loads(blocks("calling.md", "json")[0])
    brief = {"tool": "design_building", "text": "A dormitory for 30 people and their spouses"}
    assert api.post("/v1/specs", json=brief).json() | {"id": "s_…"} == json.loads(blocks("specs.md", "json")[0])
    assert validated(Job, json.loads(blocks("flows.md", "json")[0])).flow == "camp"
    (jobs := tmp_path / "jobs.json").write_text(blocks("profiles.md", "json")[0], encoding="utf-8")
    assert [job.name for job in read_jobs(jobs)] == ["weekly"]
    (config := tmp_path / "config.yaml").write_text(blocks("models.md", "yaml")[0], encoding="utf-8")
    assert read_yaml(config, Config).model.extra == {"reasoning": {"effort": "low"}}


def test_the_phrases_shown_are_the_books_own():
    """Each phrase of a book is run with its example."""
    shared, own = (
        tomllib.loads((ROOT / "specs/words" / folder / "reading_building.toml").read_text(encoding="utf-8"))
        for folder in ("", "en")
    )
    for table, entries in tomllib.loads(blocks("phrases.md", "toml")[0]).items():
        assert entries.items() <= (shared[table] | own[table]).items()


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


@pytest.mark.thorough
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
