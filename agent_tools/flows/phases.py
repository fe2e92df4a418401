"""One phase: a tool, an agent or a command proposes, and the gate decides."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_tools.agent.registry import ProfileRegistry
from agent_tools.agent.turn import FlowInput
from agent_tools.flows.evaluation import evaluate
from agent_tools.flows.folder import Folder
from agent_tools.flows.graph import INPUTS, resolved
from agent_tools.flows.processes import Processes
from agent_tools.json_input import parse_object
from agent_tools.local_files import read_bytes
from agent_tools.toolbox import Context
from agent_tools.yaml_input import read_yaml
from specs.agent import MessageRequest, Tokens
from specs.checks import Status
from specs.errors import InvalidInput, NeedsInput
from specs.evaluation import Rules
from specs.flows import Gate, Output, Phase
from specs.limits import MAX_FILE_BYTES
from validators.gate import breaches, check_schema, expected_keys, find_object


@dataclass(frozen=True)
class Proposal:
    """`refusal` is None if it passed."""

    output: Output
    refusal: str | None
    tokens: Tokens


class Work:
    """Making one reads the phase's files and looks up its names, so a fault shows before anything runs."""

    def __init__(self, phase: Phase, base: Path, registry: ProfileRegistry, processes: Processes) -> None:
        self.phase, self._base, self._registry, self._processes = phase, base, registry, processes
        gate = phase.gate if isinstance(phase.gate, Gate) else None
        self._require, schema = (gate.require, gate.json_schema) if gate else ((), None)
        self._schema = parse_object(read_bytes(base / schema)) if isinstance(schema, str) else schema
        if self._schema is not None:
            check_schema(self._schema)
        self._wants_json = bool(self._require) or self._schema is not None
        # A gate that only looks at the shape must not let a FAIL through.
        self._gate_decides = callable(phase.gate) or "status" in expected_keys((), self._schema)
        rules = phase.rules
        self._rules = (
            read_yaml(base / rules, Rules) if isinstance(rules, str) else Rules(rules=rules) if rules else None
        )
        self._file = read_bytes(base / phase.file, MAX_FILE_BYTES) if phase.file else None
        if phase.tool:
            fields = (*registry.host.tool(phase.tool).request.model_fields, "file", "file_options")
            if unknown := [name for name in phase.arguments if name not in (*fields, "from")]:
                raise InvalidInput(f"{phase.tool} has no field `{unknown[0]}`. The fields are: {', '.join(fields)}.")
        elif phase.agent:
            registry.get(phase.agent)
        self._conversation: str | None = None
        self._results: tuple[str, ...] = ()

    @property
    def attempts(self) -> int:
        """A tool would only repeat itself, and a review must not be asked for until it passes."""
        return 1 if self.phase.tool or self._rules else self.phase.attempts

    def definition(self) -> list[object]:
        gate = self.phase.gate
        described = gate.model_dump() if isinstance(gate, Gate) else bool(gate)
        fields = self.phase.model_dump(mode="json", exclude={"gate", "attempts", "timeout_s"})
        return [fields, described, self._schema, self._rules and self._rules.model_dump(), (self._file or b"").hex()]

    def attempt(self, known: Mapping[str, Any], refusal: str | None, deadline: float, run_id: str) -> Proposal:
        """`known` has the inputs and the envelopes of all the phases before this one."""
        phase, tokens, fault = self.phase, Tokens(), None
        prompt = resolved(phase.prompt, known, phase)
        prompt = prompt if isinstance(prompt, str) else json.dumps(prompt, ensure_ascii=False)
        handed = {INPUTS: known[INPUTS], "needs": {name: known[name] for name in phase.needs}}
        if phase.tool:
            output = self._call(phase.tool, resolved(phase.arguments, known, phase), run_id)
        elif phase.command:
            output, fault = self._run(phase.command, prompt, handed, refusal, deadline)
        elif self._rules:
            folder = resolved(phase.folder, known, phase)
            # A folder that comes from the inputs may be a stranger's choice, so it stays under the flow's own.
            root = self._base / folder if isinstance(phase.folder, str) else Folder(self._base).inside(str(folder))
            output, tokens = evaluate(
                phase.name,
                self._registry.get(phase.agent or ""),
                self._rules,
                Folder(root),
                f"{prompt}\n{_line(handed)}",
                deadline,
            )
        else:
            output, tokens = self._ask(prompt, handed, refusal)
        return self._gated(output, fault, tokens, deadline)

    def _call(self, name: str, arguments: dict[str, Any], run_id: str) -> Output:
        toolbox = self._registry.host
        if self._file is not None:
            arguments["file"] = toolbox.add_file(Path(self.phase.file or "").name, self._file)
        if toolbox.tool(name).transact and "key" in toolbox.tool(name).request.model_fields:
            arguments.setdefault("key", f"{run_id}:{self.phase.name}")  # A resumed run must not book twice.
        # The flow is the operator's, so its arguments are the customer's spec.
        specs = [toolbox.add_spec(name, arguments).id] if toolbox.tool(name).engineering else []
        envelope = toolbox.call(name, arguments, Context(specs=specs))
        shown = envelope.model_dump(include={"status", "result", "request", "text"})
        return Output(phase=self.phase.name, results=(envelope.id,), **shown)

    def _run(
        self, argv: tuple[str, ...], prompt: str, handed: Mapping[str, Any], refusal: str | None, deadline: float
    ) -> tuple[Output, str | None]:
        parts = [prompt, _line(handed)]
        if refusal is not None:
            argv, parts = self.phase.resume or argv, [*([] if self.phase.resume else parts), self._refused(refusal)]
        finished = self._processes.run(argv, "\n".join(filter(None, parts)) + "\n", deadline)
        return Output(phase=self.phase.name, text=finished.stdout), finished.complaint("The command")

    def _ask(self, prompt: str, handed: Mapping[str, Any], refusal: str | None) -> tuple[Output, Tokens]:
        notes = [self._refused(refusal)] if refusal is not None and self._conversation else [_line(handed)]
        if self._wants_json:
            notes.append(f"Answer with one JSON object: {json.dumps(self._schema or {'required': self._require})}")
        cited = self._results or [each for need in handed["needs"].values() for each in need["results"]]
        message = MessageRequest(text="" if self._conversation else prompt, conversation=self._conversation)
        reply = self._registry.send(
            self.phase.agent or "", message, flow_input=FlowInput(notes, cited, self._wants_json)
        )
        self._conversation, self._results = reply.conversation, reply.results
        toolbox = self._registry.get(self.phase.agent or "").toolbox
        statuses = {toolbox.store.record(each).envelope.status for each in reply.results}
        status = Status.FAIL if Status.FAIL in statuses else Status.PASS if statuses == {Status.PASS} else Status.INFO
        if reply.source == "code" and not reply.results:
            raise NeedsInput(f"The agent has no answer: {reply.text}")
        return Output(
            phase=self.phase.name, status=status, text=reply.text, source=reply.source, results=reply.results
        ), reply.tokens

    def _refused(self, refusal: str) -> str:
        return _line({"phase": self.phase.name, "status": "FAIL", "refusal": refusal})

    def _gated(self, output: Output, fault: str | None, tokens: Tokens, deadline: float) -> Proposal:
        gate, is_typed = self.phase.gate, bool(self.phase.tool or self._rules)
        if not is_typed and not fault:
            try:
                found = parse_object(find_object(output.text, expected_keys(self._require, self._schema)))
                output = output.model_copy(update={"result": found})
            except InvalidInput as error:
                fault = error.message if self._wants_json else None
        if not fault and self._wants_json:
            document = output.result | output.model_dump(mode="json") if is_typed else output.result
            fault = " ".join(breaches(document, self._require, self._schema)) or None
        if not fault and isinstance(gate, Gate) and gate.run:
            fault = self._processes.run(gate.run, output.model_dump_json(), deadline).complaint("The gate")
        elif not fault and callable(gate) and (answer := gate(output)) is not True:
            fault = answer if answer and isinstance(answer, str) else f"The gate returned {answer!r}, not True."
        elif (
            not fault
            and not self._gate_decides
            and (output.status is Status.FAIL or (self._rules and output.status is Status.INFO))
        ):
            fault = output.text
        return Proposal(output, fault, tokens)


def _line(document: Mapping[str, Any]) -> str:
    return json.dumps(document, ensure_ascii=False) if any(document.values()) else ""
