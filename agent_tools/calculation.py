"""Runs one tool on one valid request and wraps the outcome in its envelope."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from agent_tools.store import JournalPoint, Record
from specs.checks import overall
from specs.contract import Request
from specs.envelope import ArtifactLink, Envelope, content_id
from specs.tool import AnyTool, Entry, Outcome


@dataclass(frozen=True)
class Calculation:
    tool: AnyTool
    request: Request
    versions: dict[str, str]
    spec: str | None = None
    point: JournalPoint | None = None

    @cached_property
    def _arguments(self) -> dict[str, Any]:
        return self.request.model_dump(mode="json", exclude_none=True)

    @cached_property
    def id(self) -> str:
        state = asdict(self.point) if self.point else None
        return content_id("r", [self.tool.name, self._arguments, self.spec, self.versions, state])

    def run(self, journal: Sequence[Entry] = ()) -> tuple[Record, Sequence[Entry]]:
        """What to store, and the entries to add to the journal."""
        tool = self.tool
        if tool.transact:
            answer = tool.transact(self.request, journal)
        else:
            assert tool.calculate
            answer = tool.calculate(self.request)
        outcome = answer if isinstance(answer, Outcome) else Outcome(answer)
        if not isinstance(outcome.result, tool.result) or not isinstance(outcome.detail, tool.detail or type(None)):
            raise TypeError(f"{tool.name} did not return the result and detail that it declares")
        envelope = Envelope(
            id=self.id,
            tool=tool.name,
            status=overall(getattr(outcome.result, "checks", ())),
            request=self._arguments,
            result=outcome.result.model_dump(mode="json"),
            text=tool.narrate(self.request, outcome.result),
            artifacts=tuple(
                ArtifactLink(
                    name=file.name, media_type=file.media_type, url=f"/v1/results/{self.id}/artifacts/{file.name}"
                )
                for file in tool.artifacts
            ),
            spec=self.spec,
            versions=self.versions,
        )
        detail = outcome.detail.model_dump_json() if outcome.detail else None
        return Record(envelope, detail, self.point), outcome.entries
