"""Long calls in the background. The server remembers a job for a day, or until it stops; its result is stored."""

import asyncio
import json
import logging
import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from cachetools import TTLCache
from fastapi import APIRouter, Request, Response

from agent_tools.arguments import validated
from agent_tools.call_language import lang_of
from agent_tools.keys import OPERATOR
from agent_tools.schemas import plain_schema
from agent_tools.server.access import Access
from agent_tools.server.queues import JOBS
from agent_tools.server.quotas import check_room
from agent_tools.server.routes import SPEC_AND_PROFILE, body_of, new_router
from agent_tools.server.wire import access_of, answer, read_object
from specs.errors import CalcgateError, NotFound, Unavailable, quoted
from specs.jobs import Job, NewJob
from specs.progress import Progress, watched
from specs.wording import say

_REMEMBERED, _REMEMBERED_S = 10_000, 86_400
_log = logging.getLogger("calcgate.jobs")


@dataclass(frozen=True)
class _Started:
    id: str
    owner: str
    tool: str
    progress: Progress
    task: asyncio.Task[dict[str, Any]]

    def now(self) -> Job:
        if not self.task.done():
            outcome: dict[str, Any] = {"status": "running"}
        else:
            outcome = {"status": "cancelled"} if self.task.cancelled() else self.task.result()
        return Job(id=self.id, tool=self.tool, done=self.progress.done, total=self.progress.total, **outcome)


async def _outcome(access: Access, new: NewJob, progress: Progress) -> dict[str, Any]:
    try:
        with watched(progress):
            envelope = await access.call(new.tool, new.arguments, JOBS)
    except Exception as fault:
        if not isinstance(error := fault, CalcgateError):
            _log.exception("a job failed")
            error = Unavailable(say("server.failed"))
        return {"status": "failed", **json.loads(error.to_json(lang_of(new.arguments)))}
    progress.done = progress.total
    return {"status": "done", "result": envelope.id}


def job_routes() -> APIRouter:
    router = new_router()
    jobs: TTLCache[str, _Started] = TTLCache(_REMEMBERED, _REMEMBERED_S)

    def own(request: Request, job_id: str) -> _Started:
        if not (job := jobs.get(job_id)) or access_of(request).key.id not in (job.owner, OPERATOR.id):
            raise NotFound(f"There is no job {quoted(job_id)}. Start it again.", text=say("missing.job"))
        return job

    extra = body_of(plain_schema(NewJob)) | SPEC_AND_PROFILE

    @router.post("/v1/jobs", status_code=202, response_model=Job, openapi_extra=extra)
    async def start_job(request: Request) -> Response:
        """Start a call of a tool, such as a long review, and do not wait for it."""
        access, new = access_of(request), validated(NewJob, await read_object(request))
        access.admit(new.tool)
        check_room(access.key)
        (counted := ExitStack()).enter_context(access.service.quotas.holding_a_job(access.key))
        task = asyncio.create_task(_outcome(access, new, progress := Progress()))
        task.add_done_callback(lambda _: counted.close())
        job = _Started(f"j_{secrets.token_hex(12)}", access.key.id, new.tool, progress, task)
        jobs[job.id] = job
        return answer(job.now(), 202)

    @router.get("/v1/jobs/{job_id}", response_model=Job)
    async def get_job(request: Request, job_id: str) -> Response:
        """How far it has come. When it is done, `result` is the id for `GET /v1/results/{id}`."""
        return answer(own(request, job_id).now())

    @router.delete("/v1/jobs/{job_id}", response_model=Job)
    async def cancel_job(request: Request, job_id: str) -> Response:
        job = own(request, job_id)
        job.task.cancel()
        await asyncio.wait([job.task])
        return answer(job.now())

    return router
