"""What an operator watches: whether the store can be written, and the figures for Prometheus."""

from collections.abc import Iterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from agent_tools import metrics
from agent_tools.keys import OPERATOR
from agent_tools.server.desk import Office
from agent_tools.server.routes import new_router
from agent_tools.server.wire import desk_of
from agent_tools.versions import release
from specs.errors import AccessDenied, Unavailable
from specs.wording import say

_PROBE_BYTES = 32_000


class _Queues(Collector):
    def __init__(self, office: Office) -> None:
        self._office = office

    def collect(self) -> Iterator[Metric]:
        waiting = GaugeMetricFamily("calcgate_queue_waiting", "Work that has not started", labels=["queue"])
        running = GaugeMetricFamily("calcgate_queue_running", "Work that has started", labels=["queue"])
        for name, pool in self._office.queues().items():
            for family, count in zip((waiting, running), pool.load(), strict=True):
                family.add_metric([name], count)
        yield from (waiting, running)


def _write_to(office: Office) -> None:
    database = office.store.database
    if not database.path.exists():
        raise Unavailable(say("store.unusable"))
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO probes VALUES (1, randomblob(?))", (_PROBE_BYTES,))


def health_routes(office: Office) -> APIRouter:
    router, queues = new_router(), CollectorRegistry()
    queues.register(_Queues(office))
    for event in metrics.EVENTS:
        metrics.counter(event)

    @router.get("/healthz", response_model=dict[str, str])
    async def health() -> Response:
        """503 if the store cannot be written."""
        try:
            await office.lanes.run("health", "", lambda: _write_to(office), after="probe")
        except Unavailable:
            return JSONResponse({"status": "store_not_writable", "version": release()}, 503)
        return JSONResponse({"status": "ok", "version": release()})

    @router.get("/metrics", response_class=Response)
    async def get_metrics(request: Request) -> Response:
        """For Prometheus, with the operator's key."""
        if desk_of(request).key is not OPERATOR:
            raise AccessDenied(say("access.operator"))
        return Response(generate_latest(REGISTRY) + generate_latest(queues), media_type=CONTENT_TYPE_LATEST)

    return router
