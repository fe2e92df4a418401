"""The worker, against a real RabbitMQ on loopback."""

import json
import os
import secrets
import subprocess
from contextlib import closing

import pika
import pytest

from tests.samples import CALCGATE
from tests.servers import until

URL = os.environ.get("CALCGATE_AMQP_URL", "amqp://127.0.0.1")
FLOW = {
    "inputs": {"people": None},
    "phases": [
        {"name": "count", "command": ["sh", "-c", "echo x >> log"]},
        {
            "name": "wait",
            "needs": ["count"],
            "command": ["sh", "-c", "touch waiting; until [ -e go ]; do sleep 0.05; done"],
        },
        {
            "name": "plan",
            "needs": ["wait"],
            "tool": "design_building",
            "arguments": {"people": {"from": "inputs.people"}},
        },
    ],
}


@pytest.mark.filterwarnings("ignore:BlockingConnection")
def test_a_job_survives_a_crash_and_runs_once(environment, tmp_path):
    try:
        connection = pika.BlockingConnection(pika.URLParameters(URL))
    except pika.exceptions.AMQPConnectionError:
        if os.environ.get("CALCGATE_AMQP_URL"):
            raise
        pytest.skip("no RabbitMQ broker on loopback; .ci/run starts one")
    (tmp_path / "camp.yaml").write_text(json.dumps(FLOW))
    queue, job = f"test.{secrets.token_hex(4)}", {"job_id": "j1", "flow": "camp", "inputs": {"people": 6}}
    names, channel = (queue, f"{queue}.dead", f"{queue}.verdicts"), connection.channel()
    command, workers = [CALCGATE, "worker", "--flows", tmp_path, "--queue", queue, "--url", URL], []
    malformed = [
        "not JSON",
        json.dumps(job | {"inputs": {"people": 7}}),
        json.dumps(job | {"job_id": "j2", "flow": "../camp"}),
        json.dumps({"job_id": "j3", "flow": "camp"}),
        json.dumps(job | {"job_id": "j4", "command": ["true"]}),
    ]
    with closing(connection):
        try:
            for name in names:
                channel.queue_declare(name, durable=True)
            channel.basic_publish("", queue, json.dumps(job))
            workers.append(subprocess.Popen(command, env=environment))
            until((tmp_path / "waiting").exists)
            workers[0].kill()
            workers[0].wait()
            (tmp_path / "go").touch()
            workers.append(subprocess.Popen(command, env=environment))
            verdict = json.loads(until(lambda: channel.basic_get(names[2], auto_ack=True)[2]))
            assert (verdict["job_id"], verdict["verdict"]) == ("j1", "PASS")
            assert verdict["phases"][-1]["output"]["result"]["people"] == 6

            for body in (json.dumps(job), *malformed):
                channel.basic_publish("", queue, body)
            assert [
                until(lambda: channel.basic_get(names[1], auto_ack=True)[2]).decode() for _ in malformed
            ] == malformed
            assert ((tmp_path / "log").read_text(), channel.basic_get(names[2])[2]) == ("x\n", None)
        finally:
            (tmp_path / "go").touch()
            for worker in workers:
                worker.terminate()
                worker.wait()
            for name in names:
                channel.queue_delete(name)
