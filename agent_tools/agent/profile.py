"""An agent as a folder: a voice, a list of tools, plugins, schedules, and a store of its own."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from agent_tools.agent.config import Config
from agent_tools.agent.marks import HISTORIES, Marks
from agent_tools.agent.memory import CONVERSATIONS, MESSAGE_IDS, Memory
from agent_tools.agent.plugins import load_plugins
from agent_tools.agent.schedule import RUNS, read_jobs
from agent_tools.agent.staging import StagedContext
from agent_tools.agent.tool_index import ToolIndex
from agent_tools.calculation import Calculation
from agent_tools.catalog import Catalog
from agent_tools.database import Database
from agent_tools.keys import OPERATOR
from agent_tools.local_files import read_text
from agent_tools.store import RESULTS, SHORT_LEDGER_DETAILS, Store
from agent_tools.toolbox import Context, Toolbox
from agent_tools.yaml_input import read_yaml
from specs.envelope import Envelope
from specs.errors import AccessDenied, InvalidInput, NotFound, quoted
from specs.spec import Spec
from specs.tool import AnyTool

MIGRATIONS = (*RESULTS, CONVERSATIONS, RUNS, MESSAGE_IDS, HISTORIES, SHORT_LEDGER_DETAILS)

SHARED_JOURNAL = "profile"
"""A profile's journal, whatever its folder is called. A bot gives each chat another."""


class ProfileToolbox(Toolbox):
    """The host's built-in tools and engines, with the profile's plugins, over the profile's store."""

    def __init__(self, host: Toolbox, catalog: Catalog, names: Sequence[str], state: Path, config: Config) -> None:
        self.store, self._names = Store(Database(state, MIGRATIONS), host._store), list(names)
        self._upstream, self._config, self.runner = host._store, config, host._runner
        self._open(host.home, catalog, self.store, self.runner)

    def journal_of(self, caller: str) -> str:
        """`caller` is a key's id, or the operator's journal."""
        is_own = self._config.journal == "per_key" and caller not in (OPERATOR.id, Context.journal)
        return caller if is_own else SHARED_JOURNAL

    def names(self) -> list[str]:
        return self._names

    def call(self, name: str, arguments: Mapping[str, Any] | str, context: Context | None = None) -> Envelope:
        if self.tool(name).name not in self._names:
            raise AccessDenied(f"This profile does not list {name}. Its tools are: {', '.join(self._names) or 'none'}.")
        if not isinstance(context, StagedContext):
            context = replace(context or Context(), journal=self.journal_of((context or Context).journal))
        return super().call(name, arguments, context)

    def _transact(self, calculation: Calculation, context: Context) -> Envelope:
        if isinstance(context, StagedContext):
            return context.transact(calculation, self.store)
        return super()._transact(calculation, context)

    def add_spec(self, tool: str, values: Mapping[str, Any], *, unread: Sequence[str] | None = None) -> Spec:
        """The host gets a copy, so that keys and headers can bind it."""
        self._upstream.add_spec(spec := super().add_spec(tool, values, unread=unread))
        return spec


class Profile:
    """Reading the folder raises a `CalcgateError` that names the file at fault. The store is opened on first use."""

    def __init__(self, folder: Path, host: Toolbox, state: Path | None = None) -> None:
        self.name, self.folder, self.state = folder.name, folder, state or folder / "state.db"
        self.config = read_yaml(folder / "config.yaml", Config)
        self.soul = read_text(folder / "SOUL.md")
        self.jobs = read_jobs(folder / "cron" / "jobs.json")
        plugins = load_plugins(folder / "plugins")
        try:
            self._catalog = Catalog(plugins, host._catalog)
        except ValueError as error:
            raise InvalidInput(f"plugins: {error}.") from None
        self.tool_names = list(
            dict.fromkeys(name for entry in self.config.tools for name in self._listed(entry, plugins))
        )
        self._host, self._opening = host, threading.Lock()
        self._toolbox: ProfileToolbox | None = None

    def _listed(self, entry: str, plugins: Sequence[AnyTool]) -> list[str]:
        if entry in self._catalog.names():
            return [entry]
        if matching := [tool.name for tool in plugins if fnmatchcase(tool.name, entry)]:
            return matching
        advice = "".join(f" Did you mean {name}?" for name in get_close_matches(entry, self._catalog.names(), n=1))
        raise NotFound(f"config.yaml lists {quoted(entry)}, which is neither built in nor in plugins/.{advice}")

    @cached_property
    def tool_index(self) -> ToolIndex:
        return ToolIndex([*map(self._catalog.get, self.tool_names)], self.config.limits.schema_bytes)

    @property
    def toolbox(self) -> ProfileToolbox:
        with self._opening:
            self._toolbox = self._toolbox or ProfileToolbox(
                self._host, self._catalog, self.tool_names, self.state, self.config
            )
        return self._toolbox

    @property
    def memory(self) -> Memory:
        return Memory(self.toolbox.store.database)

    @property
    def marks(self) -> Marks:
        return Marks(self.toolbox.store.database)

    def close(self) -> None:
        if self._toolbox:
            self._toolbox.close()
