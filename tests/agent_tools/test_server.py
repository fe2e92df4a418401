import json

import pytest
from starlette.testclient import TestClient

from agent_tools.server.access import Service
from agent_tools.server.app import create_app
from tests.samples import QUEEN, TWO_LINES


def test_a_call_its_result_its_artifact_and_the_guard(api):
    answered = api.post("/v1/tools/analyze_move", json=QUEEN)
    envelope = answered.json()
    assert api.get(f"/v1/results/{envelope['id']}").content == answered.content
    assert api.get(envelope["artifacts"][0]["url"]).headers["content-type"] == "image/svg+xml"
    verdict = api.post("/v1/guard", json={"text": "Play Qz9.", "results": [envelope["id"]]}).json()
    assert (verdict["ok"], verdict["violations"][0]["span"], verdict["safe_text"]) == (False, [5, 8], envelope["text"])


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"", 400, "not_json"),
        (b"\xff\xfe\x00", 400, "not_json"),
        (b"[]", 422, "invalid_input"),
        (b'{"move": "e4", "move": "d4"}', 422, "invalid_input"),
        (b'{"move": NaN}', 422, "invalid_input"),
        (b'{"move": "\\ud800"}', 422, "invalid_input"),
        (b'{"\\ud800": 1, "\\ud800": 2}', 422, "invalid_input"),
        (b'{"move": "e8", "fen": "7k/4P3/8/8/8/8/8/K7 w - - 0 1"}', 422, "needs_input"),
        pytest.param(json.dumps({f"k{n}": 1 for n in range(201)}), 413, "too_large", id="wide"),
        pytest.param(b"[" * 100_000, 413, "too_large", id="deep"),
        pytest.param(b" " * 2_000_001, 413, "too_large", id="long"),
    ],
)
def test_refusals_have_their_code_and_status(api, body, status, code):
    response = api.post("/v1/tools/analyze_move", content=body)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


@pytest.mark.parametrize(("method", "path"), [("POST", "/v1/tools/none"), ("GET", "/v1/results/r_0"), ("GET", "/none")])
def test_what_does_not_exist_is_not_found(api, method, path):
    response = api.request(method, path)
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")


@pytest.mark.parametrize("headers", [{"Origin": "https://example.com"}, {"Origin": "null"}, {"Host": "example.com"}])
def test_pages_from_elsewhere_are_refused(api, headers):
    assert api.get("/v1/tools", headers=headers).status_code == 403


def test_every_tool_has_a_typed_operation(api, toolbox):
    document = api.get("/openapi.json").json()
    for name in toolbox.names():
        operation = document["paths"][f"/v1/tools/{name}"]["post"]
        envelope = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        assert operation["operationId"] == name
        assert "lang" in operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
        assert (
            toolbox.tool(name).result.__name__
            in document["components"]["schemas"][envelope]["properties"]["result"]["$ref"]
        )


def test_the_header_binds_a_spec_and_a_server_may_require_one(toolbox):
    with TestClient(create_app(Service(toolbox, require_spec=True)), base_url="http://localhost") as api:
        spec = api.post("/v1/specs", json={"tool": "design_substation", "values": TWO_LINES}).json()
        bound, url = {"X-Calcgate-Spec": spec["id"]}, "/v1/tools/design_substation"
        assert api.post(url, json={}, headers=bound).json()["spec"] == spec["id"]
        bent = api.post(url, json={"category": 3}, headers=bound)
        assert (bent.status_code, bent.json()["error"]["deviations"]) == (
            409,
            [{"field": "category", "spec": 2, "given": 3}],
        )
        assert api.post(url, json=TWO_LINES).status_code == 403
        assert api.post(url, json={}, headers={"X-Calcgate-Spec": "s_none"}).status_code == 404
        assert api.post("/v1/tools/analyze_move", json=QUEEN, headers=bound).json()["spec"] is None
