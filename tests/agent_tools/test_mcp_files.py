import asyncio
import base64
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.samples import CALCGATE, ROOT
from tests.servers import serving

LOADS = ROOT / "fixtures/files/nagruzki_cp1251.csv"
GAME = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4 6. cxd4 Bb4+ 7. Nc3 Nxe4 8. O-O Bxc3 *"


async def result_of(client, name, arguments, **more):
    return (await client.call_tool(name, arguments, **more)).structured_content


async def hands_in_content_and_hears_progress(client):
    padded = LOADS.read_bytes() + b" " * 5_000_000
    assert (await result_of(client, "add_file", {"base64": base64.b64encode(padded).decode()}))["id"]
    for wrong in ({}, {"text": "a", "base64": "YQ=="}, {"base64": "?"}, {"path": "/etc/hostname"}):
        assert (await client.call_tool("add_file", wrong)).is_error
    reports = []

    async def hear(progress, total, message):
        reports.append((progress, total))

    file = await result_of(client, "add_file", {"name": "game.pgn", "text": GAME})
    review = await client.call_tool("review_game", {"file": file["id"], "effort": "normal"}, progress_callback=hear)
    assert review.structured_content["result"]["plies"] == 16
    assert reports == sorted(set(reports))
    assert 1 < reports[-1][0] < reports[-1][1]
    [image] = [each for each in review.content if each.type == "image"]
    assert base64.b64decode(image.data).startswith(b"\x89PNG")


def test_over_stdio_a_path_is_read_in_allowed_folders_and_files_are_drawn_on_request(environment, tmp_path):
    (allowed := tmp_path / "work").mkdir()
    (allowed / "loads.csv").write_bytes(LOADS.read_bytes())
    (outside := tmp_path / "work-secret.csv").write_text("secret")
    (allowed / "link.csv").symlink_to(outside)

    async def talk():
        arguments = ["mcp", "--allow", str(allowed)]
        async with Client(StdioServerParameters(command=str(CALCGATE), args=arguments, env=environment)) as client:
            await hands_in_content_and_hears_progress(client)
            for path in (str(outside), "../work-secret.csv", "link.csv", "a\0"):
                assert (await result_of(client, "add_file", {"path": path}))["error"]["code"] == "forbidden"
            assert (await result_of(client, "add_file", {"path": "."}))["error"]["code"] == "not_found"
            file = await result_of(client, "add_file", {"path": str(allowed / "loads.csv")})
            design = await result_of(client, "design_substation", {"file": file["id"], "category": 2})
            assert [path.name for path in Path(design["saved_in"]).iterdir()] == [*design["saved"]] == ["diagram.svg"]
            asked = await result_of(client, "save_files", {"result": design["id"], "names": ["diagram.pdf"]})
            assert Path(asked["saved"]["diagram.pdf"]).read_bytes().startswith(b"%PDF")
            assert (await client.call_tool("save_files", {"result": design["id"], "names": ["../x"]})).is_error

    asyncio.run(talk())


def test_over_http_only_content_is_taken(environment, tmp_path):
    async def talk(url):
        http = httpx2.AsyncClient(timeout=60, trust_env=False)
        async with http, Client(streamable_http_client(url, http_client=http)) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert ("path" in tools["add_file"].input_schema["properties"], "save_files" in tools) == (False, False)
            await hands_in_content_and_hears_progress(client)

    with serving(environment, tmp_path / "log") as api:
        asyncio.run(talk(f"{api.base_url}/mcp"))
