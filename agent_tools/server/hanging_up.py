"""Ends a request when its client hangs up or the server stops, so that its work can stop too."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from specs.errors import Unavailable
from specs.wording import say


async def while_wanted(app: ASGIApp, scope: Scope, receive: Receive, send: Send, stopping: asyncio.Event) -> bool:
    """False if the client hung up. A server that stops before the answer has begun raises `Unavailable`."""
    incoming, sent = asyncio.Queue[Message](1), list[Message]()

    async def listen() -> None:
        while (message := await receive())["type"] != "http.disconnect":
            await incoming.put(message)

    async def noting(message: Message) -> None:
        sent[:] = [message]
        await send(message)

    handler = asyncio.ensure_future(app(scope, incoming.get, noting))
    hung_up, stopped = asyncio.create_task(listen()), asyncio.create_task(stopping.wait())
    try:
        await asyncio.wait([handler, hung_up, stopped], return_when=asyncio.FIRST_COMPLETED)
        is_answered = sent and sent[0]["type"] == "http.response.body" and not sent[0].get("more_body")
        if handler.done() or is_answered:
            await handler
            return True
        if stopped.done() and not sent:
            raise Unavailable(say("server.stopping"))
        return False
    finally:
        for task in (handler, hung_up, stopped):
            task.cancel()
