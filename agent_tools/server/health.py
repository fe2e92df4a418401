"""What an operator watches: whether the store can be written, and the figures for Prometheus."""

from collections.abc import Iterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from agent_tools import metrics
from agent_tools.keys import OPERATOR
from agent_tools.server.access import Service
from agent_tools.server.routes import new_router
from agent_tools.server.wire import access_of
from agent_tools.versions import release
from specs.errors import AccessDenied, Unavailable
from specs.wording import say

_PROBE_BYTES = 32_000


class _Queues(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        waiting = GaugeMetricFamily("calcgate_queue_waiting", "Work that has not started", labels=["queue"])
        running = GaugeMetricFamily("calcgate_queue_running", "Work that has started", labels=["queue"])
        for name, pool in self._service.pools().items():
            for family, count in zip((waiting, running), pool.load(), strict=True):
                family.add_metric([name], count)
        yield from (waiting, running)


def _write_to(service: Service) -> None:
    database = service.store.database
    if not database.path.exists():
        raise Unavailable(say("store.unusable"))
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO probes VALUES (1, randomblob(?))", (_PROBE_BYTES,))


def health_routes(service: Service) -> APIRouter:
    router, queues = new_router(), CollectorRegistry()
    queues.register(_Queues(service))
    for event in metrics.EVENTS:
        metrics.counter(event)

    @router.get("/healthz", response_model=dict[str, str])
    async def health() -> Response:
        """503 if the store cannot be written."""
        try:
            await service.queues.run("health", "", lambda: _write_to(service), after="probe")
        except Unavailable:
            return JSONResponse({"status": "store_not_writable", "version": release()}, 503)
        return JSONResponse({"status": "ok", "version": release()})

    @router.get("/metrics", response_class=Response)
    async def get_metrics(request: Request) -> Response:
        """For Prometheus, with the operator's key."""
        if access_of(request).key is not OPERATOR:
            raise AccessDenied(say("access.operator"))
        return Response(generate_latest(REGISTRY) + generate_latest(queues), media_type=CONTENT_TYPE_LATEST)

    return router
