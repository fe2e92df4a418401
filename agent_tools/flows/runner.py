"""Runs a flow: each phase as soon as what it needs has passed, side by side, with a trace."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from agent_tools.agent.registry import ProfileRegistry
from agent_tools.flows.graph import INPUTS, ancestors, check_references, full_inputs
from agent_tools.flows.phases import Work
from agent_tools.flows.processes import Processes
from agent_tools.flows.traces import Traces
from agent_tools.json_input import check_plain
from agent_tools.toolbox import Toolbox
from agent_tools.yaml_input import read_yaml
from specs.agent import Tokens
from specs.envelope import content_id
from specs.errors import CalcgateError, InvalidInput
from specs.flows import Attempt, Flow, Output, PhaseTrace, Run

_SIDE_BY_SIDE = 16
_log = logging.getLogger("calcgate.flows")


def run_flow(
    flow: Flow | Path | str,
    inputs: Mapping[str, Any] | None = None,
    *,
    toolbox: Toolbox | None = None,
    resume: str | None = None,
) -> Run:
    """Run a flow, or a flow's file, to its end. `resume` is the id of a run whose passed phases stand."""
    with ExitStack() as stack:
        toolbox = toolbox or stack.enter_context(Toolbox())
        runner = stack.enter_context(closing(Runner(flow, stack.enter_context(closing(ProfileRegistry(toolbox))))))
        traces = stack.enter_context(closing(Traces(toolbox.home)))
        if resume and inputs:
            raise InvalidInput("A resumed run keeps its inputs. Leave them out.")
        run = traces.get(resume) if resume else runner.new_run(inputs or {})
        with traces.holding(run.id):
            return runner.finish(run, traces)


class Runner:
    """Making one checks the whole flow. Paths are relative to its file, and its commands run in that folder."""

    def __init__(self, flow: Flow | Path | str, registry: ProfileRegistry) -> None:
        self._path = None if isinstance(flow, Flow) else Path(flow).resolve()
        self._flow = flow if isinstance(flow, Flow) else read_yaml(Path(flow), Flow)
        base = self._path.parent if self._path else Path.cwd()
        self._before, self._processes = ancestors(self._flow), Processes(base)
        self._work: dict[str, Work] = {}
        for phase in self._flow.phases:
            try:
                self._work[phase.name] = Work(phase, base, registry, self._processes)
            except CalcgateError as error:
                raise InvalidInput(f"In the phase {phase.name}: {error.message}") from error
        self._events: SimpleQueue[tuple[str, Attempt, Output | None, bool]] = SimpleQueue()

    def close(self) -> None:
        self._processes.close()

    def new_run(self, given: Mapping[str, Any], run_id: str | None = None) -> Run:
        check_plain(inputs := full_inputs(self._flow, given))
        check_references(self._flow, inputs)
        started_at = datetime.now(UTC).isoformat(timespec="seconds")
        return Run(
            id=run_id or f"run_{secrets.token_hex(6)}",
            flow=str(self._path) if self._path else None,
            inputs=inputs,
            started_at=started_at,
        )

    def finish(self, run: Run, traces: Traces, idle: Callable[[], object] = lambda: None) -> Run:
        """`idle` is called a few times a second while phases work."""
        check_references(self._flow, run.inputs)
        phases, deadlines = self._standing(run), dict[str, float]()
        while True:
            for name, before in self._before.items():
                states = {phases[each].state for each in before}
                if phases[name].state != "pending" or name in deadlines:
                    continue
                if states & {"failed", "blocked"}:
                    phases[name] = phases[name].model_copy(update={"state": "blocked"})
                elif states <= {"passed"} and len(deadlines) < _SIDE_BY_SIDE:
                    deadlines[name] = time.monotonic() + self._work[name].phase.timeout_s
                    known = {each: output.model_dump(mode="json") for each in before if (output := phases[each].output)}
                    # A daemon, since a tool or a model that overruns cannot be stopped, only left behind.
                    arguments = (self._work[name], known | {INPUTS: run.inputs}, deadlines[name], run.id)
                    threading.Thread(target=self._try, args=arguments, daemon=True).start()
            verdict = "PASS" if all(trace.state == "passed" for trace in phases.values()) else "FAIL"
            traces.save(
                run := run.model_copy(
                    update={"phases": tuple(phases.values()), "verdict": None if deadlines else verdict}
                )
            )
            if not deadlines:
                return run
            name, attempt, output, is_last = self._next(deadlines, idle)
            state = "passed" if attempt.refusal is None else "failed" if is_last else "pending"
            phases[name] = phases[name].model_copy(
                update={
                    "state": state,
                    "attempts": (*phases[name].attempts, attempt),
                    "output": output or phases[name].output,
                }
            )
            if state != "pending":
                del deadlines[name]

    def _standing(self, run: Run) -> dict[str, PhaseTrace]:
        """A pass stands unless the phase, or one that it needs, has been changed since."""
        old, phases = {trace.name: trace for trace in run.phases}, dict[str, PhaseTrace]()
        for name, before in self._before.items():
            trace, definition = old.get(name, PhaseTrace(name=name)), content_id("p", self._work[name].definition())
            stands = (trace.state, trace.definition) == ("passed", definition) and all(
                phases[each].state == "passed" for each in before
            )
            phases[name] = trace if stands else PhaseTrace(name=name, attempts=trace.attempts, definition=definition)
        return phases

    def _next(
        self, deadlines: Mapping[str, float], idle: Callable[[], object]
    ) -> tuple[str, Attempt, Output | None, bool]:
        while True:
            try:
                if (event := self._events.get(timeout=0.2))[0] in deadlines:
                    return event
            except Empty:
                idle()
                if late := [name for name, deadline in deadlines.items() if time.monotonic() > deadline + 0.5]:
                    return (
                        late[0],
                        Attempt(refusal=self._late(late[0]), seconds=self._work[late[0]].phase.timeout_s),
                        None,
                        True,
                    )

    def _late(self, name: str) -> str:
        return f"The phase ran past its time limit of {self._work[name].phase.timeout_s:g} s."

    def _try(self, work: Work, known: Mapping[str, Any], deadline: float, run_id: str) -> None:
        name, refusal = work.phase.name, None
        for number in range(1, work.attempts + 1):
            started, proposal = time.monotonic(), None
            try:
                proposal = work.attempt(known, refusal, deadline, run_id)
                refusal = proposal.refusal
            except TimeoutError:
                refusal = self._late(name)
            except CalcgateError as error:
                refusal = error.message
            except Exception as error:
                _log.exception("a phase failed")
                refusal = f"{type(error).__name__}: {error}"
            if is_late := time.monotonic() > deadline:
                refusal = self._late(name)
            attempt = Attempt(
                refusal=refusal,
                seconds=round(time.monotonic() - started, 3),
                tokens=proposal.tokens if proposal else Tokens(),
            )
            is_last = refusal is None or proposal is None or is_late or number == work.attempts
            self._events.put((name, attempt, proposal.output if proposal else None, is_last))
            if is_last:
                return
