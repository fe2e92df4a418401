"""Takes jobs from a RabbitMQ queue, one at a time."""

import json
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from agent_tools.flows.jobs import Jobs
from specs.errors import InvalidInput, Unavailable
from specs.extras import needs_extra

_POLL_S = 0.3
_RECONNECT_S = 3
_PERSISTENT = 2

_log = logging.getLogger("calcgate.worker")


def work(url: str, queue: str, jobs: Jobs) -> None:
    """Until the process is stopped. A broker that goes away is waited for; one that was never there is an error."""
    try:
        import pika
    except ImportError:
        raise Unavailable(needs_extra("The worker", "rabbitmq")) from None
    logging.getLogger("pika").setLevel(logging.CRITICAL)
    address, has_worked = _address(pika, url), False
    while True:
        connection = None
        try:
            connection = pika.BlockingConnection(address)
            channel = _channel(pika, connection, queue)
            has_worked = True
            _log.info("waiting for jobs", extra={"fields": {"queue": queue}})
            _serve(pika, connection, channel, queue, jobs)
        except (pika.exceptions.AMQPError, OSError, Unavailable) as error:
            cause = error.message if isinstance(error, Unavailable) else type(error).__name__
            if not has_worked:
                raise Unavailable(f"Cannot use the broker at {address.host}:{address.port}: {cause}.") from None
            _log.warning("starting again", extra={"fields": {"cause": cause}})
        finally:
            with suppress(pika.exceptions.AMQPError):
                if connection:
                    connection.close()
        time.sleep(_RECONNECT_S)


def _address(pika: Any, url: str) -> Any:
    """The URL is never quoted, and nor is pika's complaint, since they may hold the password."""
    with suppress(ValueError, TypeError, SyntaxError, OSError):
        if url.startswith(("amqp://", "amqps://")) and (urlsplit(url).hostname or "").encode("idna"):
            return pika.URLParameters(url)
    raise InvalidInput(
        "The broker's URL cannot be used. Write it as amqp://USER:PASSWORD@HOST:5672/VHOST, or with amqps://. "
        "Percent-encode signs in the password, and give only options that pika knows.",
        "--url",
    )


def _channel(pika: Any, connection: Any, queue: str) -> Any:
    """A queue that exists keeps the arguments that its owner gave it."""
    channel = connection.channel()
    for name in (queue, f"{queue}.dead", f"{queue}.verdicts"):
        try:
            channel.queue_declare(name, passive=True)
        except pika.exceptions.ChannelClosedByBroker:
            channel = connection.channel()
            channel.queue_declare(name, durable=True)
    channel.confirm_delivery()
    return channel


def _serve(pika: Any, connection: Any, channel: Any, queue: str, jobs: Jobs) -> None:
    def send(suffix: str, body: bytes, **fields: object) -> None:
        properties = pika.BasicProperties(content_type="application/json", delivery_mode=_PERSISTENT, **fields)
        channel.basic_publish("", f"{queue}.{suffix}", body, properties, mandatory=True)

    def publish(verdict: dict[str, Any]) -> None:
        send("verdicts", json.dumps(verdict, ensure_ascii=False).encode(), message_id=verdict["run"])
        _log.info("job done", extra={"fields": {name: verdict[name] for name in ("job_id", "run", "verdict")}})

    while True:
        jobs.finish(publish, partial(_heartbeat, pika, connection))
        # Asking for each job leaves none waiting here, unacknowledged, while a long one runs.
        delivery, _, body = channel.basic_get(queue)
        if delivery is None:
            connection.sleep(_POLL_S)
            continue
        try:
            jobs.start(body)
        except InvalidInput as error:
            send("dead", body, headers={"x-calcgate-error": error.message[:1000]})
            _log.warning("job refused", extra={"fields": {"cause": error.message}})
        channel.basic_ack(delivery.delivery_tag)


def _heartbeat(pika: Any, connection: Any) -> None:
    """If the broker has gone, the job still runs to its end, and its verdict is sent on the next connection."""
    with suppress(pika.exceptions.AMQPError, ValueError):
        if connection.is_open:
            connection.process_data_events(0)
