"""Runs the application until it is told to stop."""

import asyncio
import socket

import uvicorn

from agent_tools.server.app import create_app
from agent_tools.server.desk import Office

GRACE_S = 15
"""For the calls that are open at SIGTERM. After it they are refused, and there is time left to stop the engines."""
_TO_REFUSE_S = 5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, office: Office) -> None:
        super().__init__(config)
        self._office = office

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE_S, self._office.stopping.set)
        await super().shutdown(sockets)


def run(office: Office, operator_key: str | None, host: str, port: int) -> None:
    app, limit_s = create_app(office, operator_key), GRACE_S + _TO_REFUSE_S
    config = uvicorn.Config(app, host, port, log_config=None, access_log=False, timeout_graceful_shutdown=limit_s)
    _Server(config, office).run()
