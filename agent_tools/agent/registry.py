"""All the profiles that one process serves. A broken one stops only itself."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from agent_tools import settings
from agent_tools.agent.memory import Conversation
from agent_tools.agent.models import connect
from agent_tools.agent.profile import Profile
from agent_tools.agent.schedule import Job, Scheduler, Timetable
from agent_tools.agent.turn import Caller, FlowInput, take_turn
from agent_tools.keys import OPERATOR
from agent_tools.toolbox import Toolbox
from specs.agent import AgentInfo, MessageRequest, Reply
from specs.errors import CalcgateError, NotFound, Unavailable, quoted
from specs.wording import cited, say

BUNDLED = Path(__file__).with_name("profiles")
PROFILE_NAME = re.compile(r"\w[\w.-]{0,63}")
AS_OPERATOR = Caller(OPERATOR.id)

_log = logging.getLogger("calcgate.agent")


class ProfileRegistry:
    """The bundled profiles, and the folders in `folder`, which win over those of the same name.

    A folder is read when it is first asked for, so a new one needs no restart. A changed one does.
    """

    def __init__(self, toolbox: Toolbox, folder: Path | None = None) -> None:
        if folder and not folder.is_dir():
            raise NotFound(f"There is no folder {folder}.", "--profiles")
        self.folder = folder or settings.profiles() or toolbox.home / "profiles"
        self.host, self._lock = toolbox, threading.Lock()
        self._loaded: dict[str, Profile] = {}
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def close(self) -> None:
        for profile in self._loaded.values():
            profile.close()

    def folders(self) -> dict[str, Path]:
        found = [path for parent in (BUNDLED, self.folder) for path in sorted(parent.glob("*"))]
        return {
            path.name: path
            for path in found
            if PROFILE_NAME.fullmatch(path.name) and any((path / name).exists() for name in ("config.yaml", "SOUL.md"))
        }

    def get(self, name: str) -> Profile:
        if name not in self._loaded:
            with self._lock:
                self._loaded[name] = self._loaded.get(name) or self._load(name)
        return self._loaded[name]

    def _load(self, name: str) -> Profile:
        if not (folder := self.folders().get(name)):
            message = f"There is no profile {quoted(name)}. `calcgate profile list` and GET /v1/agents list them."
            raise NotFound(message, text=say("chat.no_profile", name=cited(name)))
        state = self.host.home / "agents" / f"{name}.db" if folder.parent == BUNDLED else None
        try:
            return Profile(folder, self.host, state)
        except CalcgateError as error:
            raise Unavailable(f"The profile {name} is broken: {error.message}") from error

    def survey(self) -> dict[str, Profile | CalcgateError]:
        """Each profile, or what is wrong with it."""
        found: dict[str, Profile | CalcgateError] = {}
        for name in self.folders():
            try:
                found[name] = self.get(name)
            except CalcgateError as error:
                found[name] = error
        return found

    def listing(self) -> list[AgentInfo]:
        return [
            AgentInfo(name=name, description=found.config.description, tools=tuple(found.tool_names))
            if isinstance(found, Profile)
            else AgentInfo(name=name, error=found.message)
            for name, found in self.survey().items()
        ]

    def holder_of(self, result_id: str) -> Profile | None:
        for profile in self.survey().values():
            try:
                if (
                    isinstance(profile, Profile)
                    and profile.state.exists()
                    and profile.toolbox.store.has_result(result_id)
                ):
                    return profile
            except Unavailable:
                continue
        return None

    def send(
        self,
        name: str,
        message: MessageRequest,
        caller: Caller = AS_OPERATOR,
        *,
        may_start: bool = False,
        flow_input: FlowInput | None = None,
    ) -> Reply:
        """Messages of one conversation are answered in turn. With `may_start`, an unknown id names a new one."""
        profile = self.get(name)
        # A repeat of a first message waits for it too.
        queue = message.conversation or (message.message_id and f"{caller.owner} {message.message_id}")
        with self.in_turn(name, queue):
            if may_start and message.conversation and not profile.memory.has(message.conversation):
                conversation = Conversation(message.conversation, caller.owner)
            else:
                conversation = profile.memory.open(message.conversation, caller.owner)
            return self.take(name, conversation, message, caller, flow_input)

    def in_turn(self, name: str, queue: str | None) -> threading.Lock:
        with self._lock:
            return self._turns.setdefault(f"{name}/{queue}", threading.Lock()) if queue else threading.Lock()

    def take(
        self,
        name: str,
        conversation: Conversation,
        message: MessageRequest,
        caller: Caller,
        flow_input: FlowInput | None = None,
    ) -> Reply:
        profile = self.get(name)
        return take_turn(profile, conversation, message, caller, flow_input, connect(profile.config.model))

    @contextmanager
    def on_schedule(self) -> Iterator[None]:
        """Runs every profile's jobs meanwhile."""
        timetables = []
        for name, profile in self.survey().items():
            try:
                if isinstance(profile, CalcgateError):
                    raise profile
                if profile.jobs:
                    timetables.append(
                        Timetable(name, profile.jobs, profile.toolbox.store.database, partial(self._run, name))
                    )
            except CalcgateError as error:
                _log.error("a profile is not served", extra={"fields": {"profile": name, "cause": error.message}})
        scheduler = Scheduler(timetables)
        scheduler.start()
        try:
            yield
        finally:
            scheduler.close()

    def _run(self, name: str, job: Job) -> Reply:
        conversation = job.conversation or "cron:" + re.sub(r"\W", "-", job.name)[:70]
        return self.send(
            name, MessageRequest(text=job.prompt, conversation=conversation, lang=job.lang), may_start=True
        )
