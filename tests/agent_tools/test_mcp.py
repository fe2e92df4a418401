import asyncio
import base64
import json
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from uv import find_uv_bin

from tests.samples import CALCGATE, TWO_LINES
from tests.servers import serving

SPEC = {"tool": "design_substation", "values": TWO_LINES}


async def use_under_a_spec(client):
    """The same conversation must work over each transport. Returns the result's links."""
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    changing = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
    assert changing - {"save_files"} == {"add_points", "add_file"}
    assert not any(tool.annotations.open_world_hint for tool in tools.values())
    assert not any("spec" in tool.input_schema["properties"] for tool in tools.values())
    failed = await client.call_tool("design_substation", {"transformer_kva": "400"})
    assert (failed.is_error, failed.structured_content["status"]) == (False, "FAIL")
    for arguments, says in (({"category": 3}, "spec_deviation"), ({"limit": 2}, "no field")):
        refused = await client.call_tool("design_substation", arguments)
        assert (refused.is_error, says in refused.content[0].text) == (True, True)
    verdict = await client.call_tool(
        "check_reply", {"text": "It passes.", "results": [failed.structured_content["id"]]}
    )
    assert verdict.structured_content["safe_text"] == failed.structured_content["text"]
    with pytest.raises(MCPError, match="no tool"):
        await client.call_tool("terminal", {})
    links = {link.name: str(link.uri) for link in failed.content if link.type == "resource_link"}
    assert base64.b64decode((await client.read_resource(links["equipment.xlsx"])).contents[0].blob).startswith(b"PK")
    return links


def test_stdio_is_bound_by_the_host_and_saves_the_files(environment, tmp_path):
    (spec := tmp_path / "spec.json").write_text(json.dumps(SPEC))

    async def talk():
        async with Client(
            StdioServerParameters(
                command=str(CALCGATE), args=["mcp", "--spec", str(spec), "--out", str(tmp_path)], env=environment
            )
        ) as client:
            return await use_under_a_spec(client)

    assert Path(unquote(urlsplit(asyncio.run(talk())["diagram.pdf"]).path)).read_bytes().startswith(b"%PDF")


def test_http_is_bound_by_the_key(cli, environment, tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps(SPEC))
    tied, other = (
        json.loads(cli("keys", "create", "bot", *more).stdout)["key"] for more in (["--spec", "spec.json"], [])
    )

    async def talk(url, secret, work):
        http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {secret}"}, timeout=60, trust_env=False)
        async with http, Client(streamable_http_client(url, http_client=http)) as client:
            return await work(client)

    async def pry(client):
        with pytest.raises(MCPError, match="for this key"):
            await client.read_resource(links["equipment.xlsx"])

    with serving(environment | {"CALCGATE_OPERATOR_KEY": "k" * 32}, log := tmp_path / "log") as api:
        links = asyncio.run(talk(f"{api.base_url}/mcp", tied, use_under_a_spec))
        asyncio.run(talk(f"{api.base_url}/mcp", other, pry))
    assert tied not in log.read_text()


@pytest.mark.thorough
def test_a_client_on_mcp_1_26(environment, tmp_path):
    with serving(environment, tmp_path / "log") as api:
        run = [find_uv_bin(), "run", "--quiet", "--isolated", "--no-project", "--with", "mcp==1.26.0", "python"]
        command = [*run, Path(__file__).with_name("mcp_1_client.py"), CALCGATE, f"{api.base_url}/mcp"]
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [[True, "analyze_move", True, "image/svg+xml"]] * 2


def test_a_key_given_twice_is_refused_over_both_transports(api, environment):
    arguments = '{"loads": [{"current_a": 600, "current_a": 60}]}'
    call = (
        '{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "design_substation", "arguments": '
        + arguments
        + "}}"
    )
    over_http = api.post(
        "/mcp", content=call, headers={"Content-Type": "application/json", "Accept": "application/json"}
    )
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    opening = [{"id": 1, "method": "initialize", "params": hello}, {"method": "notifications/initialized"}]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([CALCGATE, "mcp"], env=environment, **pipes) as server:
        print(
            *(json.dumps({"jsonrpc": "2.0"} | message) for message in opening),
            call,
            sep="\n",
            file=server.stdin,
            flush=True,
        )
        _, over_stdio = server.stdout.readline(), server.stdout.readline()
    for answer in (over_http.json(), json.loads(over_stdio)):
        assert (answer["result"]["isError"], "given twice" in answer["result"]["content"][0]["text"]) == (True, True)
