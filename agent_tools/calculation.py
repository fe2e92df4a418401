"""Runs one tool on one valid request and wraps the outcome in its envelope."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agent_tools.arguments import validated
from agent_tools.store import JournalPoint, Record
from specs.checks import Status, overall
from specs.contract import Contract, Request
from specs.envelope import ArtifactLink, Envelope, content_id
from specs.facts import Figure, Forbidden
from specs.files import Provenance, described
from specs.journal import Journal
from specs.spec import Spec
from specs.statements import numbered, of_any_result, told_in
from specs.tool import AnyTool, Entry, Outcome
from specs.vocabulary import Words
from validators.anchor import hold
from validators.anchor.restating import quotes


@dataclass(frozen=True)
class Calculation:
    tool: AnyTool
    request: Request
    versions: dict[str, str]
    spec: Spec | None = None
    journal: Journal | None = None
    source: Provenance | None = None

    @cached_property
    def _arguments(self) -> dict[str, Any]:
        return self.request.model_dump(mode="json", exclude_none=True)

    @cached_property
    def id(self) -> str:
        state = None if self.journal is None else [self.journal.name, len(self.journal), self.journal.head]
        parts = [self.tool.name, self._arguments, self.spec and self.spec.id, self.versions, state]
        return content_id("r", [*parts, self.source.model_dump()] if self.source else parts)

    def run(self) -> tuple[Record, Sequence[Entry]]:
        """What to store, and the entries to add to the journal."""
        tool = self.tool
        if tool.transact:
            answer = tool.transact(self.request, self.journal or ())
        else:
            assert tool.calculate
            answer = tool.calculate(self.request)
        outcome = answer if isinstance(answer, Outcome) else Outcome(answer)
        if not isinstance(outcome.result, tool.result) or not isinstance(outcome.detail, tool.detail or type(None)):
            raise TypeError(f"{tool.name} did not return the result and detail that it declares")
        if tool.only_reads and outcome.entries:
            raise TypeError(f"{tool.name} is declared to only read, and gave entries")
        result, status = outcome.result, overall(getattr(outcome.result, "checks", ()))
        if status is Status.FAIL and tool.fixes:
            result = result.model_copy(update=self._best_fix(tool.fixes(self.request)))
        text = tool.narrate(self.request, result)
        if self.source:
            text += "\n" + described(self.source, self.request.lang)
        if tool.engineering and not self.spec:
            text += "\n" + Words("common", self.request.lang)("no_spec")
        if self.spec and self.spec.unread:
            words = Words("agent", self.request.lang)
            text += "\n" + words("unread_in_spec", items=quotes(self.spec.unread, words))
        envelope = Envelope(
            id=self.id,
            tool=tool.name,
            status=status,
            request=self._arguments,
            result=result.model_dump(mode="json"),
            text=text,
            statements=numbered(self.id, [*told_in(text, self.request.lang), *self._further(result, outcome.detail)]),
            artifacts=tuple(
                ArtifactLink(
                    name=file.name, media_type=file.media_type, url=f"/v1/results/{self.id}/artifacts/{file.name}"
                )
                for file in tool.artifacts
                if file.is_offered(outcome.detail or result)
            ),
            spec=self.spec.id if self.spec else None,
            versions=self.versions,
            source=self.source,
        )
        detail = outcome.detail.model_dump_json() if outcome.detail else None
        point = None if self.journal is None else JournalPoint(self.journal.name, len(self.journal))
        return Record(envelope, detail, point), outcome.entries

    def _further(self, result: Contract, detail: Contract | None) -> Iterable[str]:
        """The statements that the narration leaves out."""
        if self.tool.statements:
            return self.tool.statements(self.request, result)
        facts = self.tool.facts(detail or result) if self.tool.facts else ()
        secret = {each.fact.value for each in facts if isinstance(each, Forbidden) and isinstance(each.fact, Figure)}
        return of_any_result(self.request, result, self.request.lang, secret)

    def _best_fix(self, fixes: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
        """The first fix that the spec allows; failing that, the first one, with the fields that it would amend."""
        fallback: dict[str, Any] = {}
        for fix in fixes:
            amends = self._amended_by(fix)
            if not amends:
                return {"fix": dict(fix)}
            fallback = fallback or {"fix": dict(fix), "fix_amends": amends}
        return fallback

    def _amended_by(self, fix: Mapping[str, Any]) -> tuple[str, ...]:
        if not self.spec:
            return ()
        model, proposed = self.tool.request, self._arguments | dict(fix)
        held = hold(model, self.spec.values, proposed)
        if held.deviations:
            return tuple(dict.fromkeys(re.split(r"[.\[]", one.field)[0] for one in held.deviations))
        # Among like items the anchor may move a locked value on to another one, which would undo the fix.
        kept, meant = validated(model, held.arguments), validated(model, proposed)
        return tuple(name for name in fix if getattr(kept, name) != getattr(meant, name))
