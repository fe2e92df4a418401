"""Runs the application until it is told to stop."""

import asyncio
import socket

import uvicorn

from agent_tools.server.access import Service
from agent_tools.server.app import create_app

GRACE_S = 15
"""For the calls that are open at SIGTERM. After it they are refused, and there is time left to stop the engines."""
_TO_REFUSE_S = 5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, service: Service) -> None:
        super().__init__(config)
        self._service = service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE_S, self._service.stopping.set)
        await super().shutdown(sockets)


def run(service: Service, operator_key: str | None, host: str, port: int) -> None:
    app, limit_s = create_app(service, operator_key), GRACE_S + _TO_REFUSE_S
    config = uvicorn.Config(app, host, port, log_config=None, access_log=False, timeout_graceful_shutdown=limit_s)
    _Server(config, service).run()
