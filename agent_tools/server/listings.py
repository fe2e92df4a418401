"""The routes that list a caller's earlier work."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from agent_tools.keys import OPERATOR
from agent_tools.server.access import QUICK, Access
from agent_tools.server.agents import opened
from agent_tools.server.routes import new_router
from agent_tools.server.wire import access_of
from specs.listings import SUMMARY_CHARS, Conversations, ListedConversation, ListedResult, Results

_NO_END = 2**62

Limit = Annotated[int, Query(ge=1, le=100, description="Items on a page")]
Before = Annotated[int, Query(ge=0, le=_NO_END, description="The `next` of the page before")]


def _next(rows: Sequence[Any], limit: int) -> int | None:
    """Each query asks for one row more than a page, and gives a row's place first."""
    return rows[limit - 1][0] if len(rows) > limit else None


def _results(access: Access, tool: str, limit: int, before: int) -> Results:
    """The operator's key reads everything, and so lists everything."""
    conditions = ["results.rowid < ?1"]
    if tool:
        conditions.append("json_extract(envelope, '$.tool') = ?2")
    if access.key is not OPERATOR:
        conditions.append("id IN (SELECT item FROM grants WHERE key = ?3)")
    query = f"""SELECT results.rowid, id, json_extract(envelope, '$.tool'), json_extract(envelope, '$.status'),
        strftime('%Y-%m-%dT%H:%M:%S+00:00', stored_at, 'unixepoch'), substr(json_extract(envelope, '$.text'), 1, ?5)
        FROM results WHERE {" AND ".join(conditions)} ORDER BY results.rowid DESC LIMIT ?4"""
    rows = access.service.store.database.read(query, before, tool, access.key.id, limit + 1, SUMMARY_CHARS)
    listed = (ListedResult(**dict(zip(ListedResult.model_fields, row[1:], strict=True))) for row in rows[:limit])
    return Results(results=tuple(listed), next=_next(rows, limit))


def _conversations(access: Access, profile: str, limit: int, before: int) -> Conversations:
    query = """SELECT last.id, own.id, json_extract(last.exchange, '$.at'), last.number, (
            SELECT substr(json_extract(exchange, '$.text'), 1, ?4) FROM turns
            WHERE conversation = own.id ORDER BY number)
        FROM turns last JOIN conversations own ON last.conversation = own.id
        WHERE last.id < ?1 AND owner = ?2 AND last.number = (SELECT max(number) FROM turns WHERE conversation = own.id)
        ORDER BY last.id DESC LIMIT ?3"""
    rows = opened(access, profile).toolbox.store.database.read(query, before, access.key.id, limit + 1, SUMMARY_CHARS)
    fields = (dict(zip(ListedConversation.model_fields, row[1:], strict=True)) for row in rows[:limit])
    return Conversations(conversations=tuple(ListedConversation(**own) for own in fields), next=_next(rows, limit))


def listing_routes() -> APIRouter:
    router = new_router()

    @router.get("/v1/results")
    async def list_results(request: Request, tool: str = "", limit: Limit = 20, before: Before = _NO_END) -> Results:
        """This key's calls, of one tool or of all, the newest first. Those of an agent are in its conversations."""
        access = access_of(request)
        return await access.run(QUICK, _results, access, tool, limit, before)

    @router.get("/v1/agents/{profile}/conversations")
    async def list_conversations(
        request: Request, profile: str, limit: Limit = 20, before: Before = _NO_END
    ) -> Conversations:
        """Those that this key started, the one with the latest turn first."""
        access = access_of(request)
        return await access.run(QUICK, _conversations, access, profile, limit, before)

    return router
