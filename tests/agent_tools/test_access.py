import asyncio
import json
import threading

import pytest
from starlette.testclient import TestClient

from agent_tools import Toolbox
from agent_tools.server.access import Service
from agent_tools.server.app import create_app
from agent_tools.server.queues import WorkQueues
from agent_tools.server.wire import refusal
from specs.errors import Busy, Unavailable
from tests.samples import LIFT, TALLY, TWO_LINES

OPERATOR = {"Authorization": "Bearer the-operator's-key"}
SUBSTATION = "/v1/tools/design_substation"
NEW_SPEC = {"tool": "design_substation", "values": TWO_LINES}


@pytest.fixture
def service(tmp_path):
    with Toolbox(tmp_path, tools=[LIFT, TALLY]) as toolbox:
        yield Service(toolbox)


@pytest.fixture
def api(service):
    with TestClient(create_app(service, "the-operator's-key"), base_url="http://team.example") as client:
        yield client


def key(service, role="agent", tools=None, specs=()):
    return {"Authorization": f"Bearer {service.keyring.add('someone', role, tools, specs)[1]}"}


@pytest.mark.parametrize("path", ["/v1/tools", "/docs", "/openapi.json", "/mcp", "/v1/results/r_0", "/none"])
@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "the-operator's-key"}])
def test_every_route_but_health_needs_a_key(api, path, headers):
    response = api.get(path, headers=headers)
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert api.get("/healthz", headers=headers).status_code == 200


def test_a_key_sees_and_calls_only_its_tools_until_it_is_revoked(api, service):
    limited = key(service, tools=["tally"])
    assert [tool["name"] for tool in api.get("/v1/tools?format=mcp", headers=limited).json()["tools"]] == ["tally"]
    assert api.post(SUBSTATION, json=TWO_LINES, headers=limited).status_code == 403
    assert api.get("/v1/tools?tools=design_substation", headers=limited).status_code == 403
    service.keyring.revoke(service.keyring.all()[0].id)
    assert api.get("/v1/tools", headers=limited).status_code == 401


def test_an_agent_cannot_register_a_spec_or_shed_its_own(api, service):
    spec, easier = (
        api.post("/v1/specs", json=NEW_SPEC | more, headers=OPERATOR).json()["id"] for more in ({}, {"values": {}})
    )
    agent = key(service, specs=[spec])
    assert api.post("/v1/specs", json=NEW_SPEC, headers=agent).status_code == 403
    assert api.post(SUBSTATION, json={}, headers=agent | {"X-Calcgate-Spec": ""}).json()["spec"] == spec
    assert api.post(SUBSTATION, json={"category": 3}, headers=agent).status_code == 409
    assert api.post(SUBSTATION, json={}, headers=agent | {"X-Calcgate-Spec": easier}).status_code == 403


def test_a_host_registers_specs_that_other_keys_cannot_bind(api, service):
    host = key(service, "host")
    bound = {"X-Calcgate-Spec": api.post("/v1/specs", json=NEW_SPEC, headers=host).json()["id"]}
    assert [api.post(SUBSTATION, json={}, headers=who | bound).status_code for who in (host, key(service))] == [
        200,
        404,
    ]


def test_results_files_and_journals_are_private_to_their_key(api, service):
    owner, other = key(service), key(service, "host")
    file = {"file": api.post("/v1/files?name=crates.txt", content=b"400 50", headers=owner).json()["id"]}
    envelope = api.post("/v1/tools/check_lift", json=file, headers=owner).json()

    def statuses(who):
        return {
            api.get(f"/v1/results/{envelope['id']}", headers=who).status_code,
            api.get(envelope["artifacts"][0]["url"], headers=who).status_code,
            api.post("/v1/guard", json={"text": "Hi", "context": [envelope["id"]]}, headers=who).status_code,
            api.post("/v1/tools/check_lift", json=file, headers=who).status_code,
        }

    assert (statuses(other), statuses(owner), statuses(OPERATOR)) == ({404}, {200}, {200})
    assert api.post("/v1/specs", json={"tool": "check_lift", "values": file}, headers=other).status_code == 404
    totals = [
        api.post("/v1/tools/tally", json={"amount": 1}, headers=who).json()["result"]["total"]
        for who in (owner, owner, other)
    ]
    assert totals == [1, 2, 1]


def test_keys_are_made_listed_and_revoked_and_never_stored(cli, tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps(NEW_SPEC))
    made = json.loads(cli("keys", "create", "bot", "--tool", "design_substation", "--spec", "spec.json").stdout)
    assert cli("keys", "revoke", made["id"]).returncode == 0
    secret = made.pop("key")
    assert json.loads(cli("keys", "list").stdout)["keys"] == [made | {"is_revoked": True}]
    assert not any(secret.encode() in path.read_bytes() for path in (tmp_path / "home").iterdir())
    assert cli("keys", "create", "bot", "--tool", "nothing").returncode == 3


def test_a_full_queue_is_busy_and_leaves_the_others_free():
    release = threading.Event()

    async def crowd():
        queues = WorkQueues(capacity=3)
        waiting = [asyncio.create_task(queues.run("slow", "a", release.wait)) for _ in range(3)]
        assert await queues.run("quick", "a", lambda: 7) == 7
        with pytest.raises(Busy) as busy:
            await queues.run("slow", "a", release.wait)
        release.set()
        assert await asyncio.gather(*waiting, queues.run("slow", "b", release.wait)) == [True] * 4
        queues.close()
        return refusal(busy.value)

    response = asyncio.run(crowd())
    assert (response.status_code, response.headers["Retry-After"]) == (429, "2")


def test_a_call_has_a_time_limit():
    release, queues = threading.Event(), WorkQueues(time_limit_s=0.2)
    with pytest.raises(Unavailable, match="took more than"):
        asyncio.run(queues.run("slow", "a", release.wait))
    release.set()
    queues.close()


def test_a_mistyped_key_is_not_the_operator_on_a_server_that_asks_for_none(service):
    with TestClient(create_app(service), base_url="http://localhost") as api:
        typed = key(service, tools=["tally"])["Authorization"]
        statuses = [
            api.post(SUBSTATION, json=TWO_LINES, headers={"Authorization": text}).status_code
            for text in (typed, typed[:-1], "")
        ]
    assert statuses == [403, 401, 200]
