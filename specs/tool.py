"""The declaration of a tool. Schemas, routes, anchoring and the guard's allowlist all derive from it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from specs.brief import Brief, Reading
from specs.contract import Contract, Request
from specs.facts import Fact
from specs.journal import Entry as Entry
from specs.phrases import Phrasebook, Topic

RequestT = TypeVar("RequestT", bound=Request)
ResultT = TypeVar("ResultT", bound=Contract)

_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")
_FILE_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Outcome(Generic[ResultT]):
    """A result, with what is stored beside it."""

    result: ResultT
    detail: Contract | None = None
    entries: Sequence[Entry] = ()


@dataclass(frozen=True)
class Artifact:
    """A file that is rendered on first request, from the stored detail (or the result, with no detail).

    `is_offered` tells from the same whether a result has this file.
    """

    name: str
    media_type: str
    render: Callable[[Any], bytes]
    is_offered: Callable[[Any], bool] = lambda detail: True

    def __post_init__(self) -> None:
        if not _FILE_NAME.fullmatch(self.name):
            raise ValueError(f"an artifact's name must be a plain file name, not {self.name!r}")


@dataclass(frozen=True)
class Upload:
    """A user's file, as it was saved."""

    name: str
    content: bytes


@dataclass(frozen=True, kw_only=True)
class Tool(Generic[RequestT, ResultT]):
    """A calculator: a request model, a result model, a function and a narrator.

    The envelope's status comes from the result's `checks` field, if it has one.

    Attributes:
        calculate: Request in, result out, with no clock, network or unseeded chance.
        transact: In place of `calculate` for a stateful tool. It is also handed the journal, and the
            entries of its outcome are committed with the envelope. It is never cached.
        only_reads: Its `transact` adds no entries, so a client need not ask before it calls.
        narrate: The result in plain words, in the request's language.
        statements: Whole sentences that answer a follow-up, beyond those of the narration. Without it, they are
            the checks, the numbers and the assumptions.
        engineering: Its results are only as good as the customer's data, so with no spec bound their text
            says that the inputs were not checked, and a host may refuse such calls.
        fixes: For a request that fails, changes of its fields that pass, the smallest first. The toolbox
            puts the first one that the spec allows into the result's `fix`; if the spec allows none, the
            first one, with the locked fields in `fix_amends`.
        normalize: Rewrites a request into its one canonical spelling, so that equal calls share an id.
        detail: The model of the full, unrounded outcome, which is stored but never served.
        facts: Further claims that a reply may make, or must not, from the detail (or else the result).
        read_file: Turns the upload that the `file` argument names into request fields. It is also
            handed the call's other arguments, and gives None for one that it has used up. Under `source` it may
            give a `Provenance`.
        file_field: The one field that its files give. An upload's id may stand in that field, in place of `file`.
        file_options: The model of the `file_options` argument, which answers `read_file`'s questions.
        phrases: How people word an engineering tool's request. Without them, only the plain phrases that
            each field's name and `Measure` give are read.
        topic: What the tool follows through a conversation, for its `read_brief` and `trace`.
        read_brief: Reads a person's message by the tool's own code, in place of phrases.
        trace: Raises `NeedsInput` unless a model's request stems from the conversation, which ends with the
            brief. Without it, each customer value must stand there with its unit.
        versions: Whatever besides the tool's own code decides its results, such as an engine.
    """

    name: str
    description: str
    request: type[RequestT]
    result: type[ResultT]
    narrate: Callable[[RequestT, ResultT], str]
    calculate: Callable[[RequestT], ResultT | Outcome[ResultT]] | None = None
    transact: Callable[[RequestT, Sequence[Entry]], Outcome[ResultT]] | None = None
    only_reads: bool = False
    engineering: bool = False
    statements: Callable[[RequestT, ResultT], Iterable[str]] | None = None
    fixes: Callable[[RequestT], Iterable[Mapping[str, Any]]] | None = None
    normalize: Callable[[RequestT], RequestT] | None = None
    detail: type[Contract] | None = None
    artifacts: Sequence[Artifact] = ()
    facts: Callable[[Any], Iterable[Fact]] | None = None
    read_file: Callable[[Upload, Mapping[str, Any]], Mapping[str, Any]] | None = None
    file_field: str = ""
    file_options: type[Contract] | None = None
    phrases: Phrasebook | None = None
    topic: Topic[Any] | None = None
    read_brief: Callable[[Brief], Reading] | None = None
    trace: Callable[[RequestT, Brief], None] | None = None
    versions: Callable[[], Mapping[str, str]] = dict

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"a tool's name must be short snake_case, not {self.name!r}")
        if (self.calculate is None) == (self.transact is None):
            raise ValueError(f"tool {self.name!r} must have exactly one of `calculate` and `transact`")
        if self.fixes and not {"fix", "fix_amends"} <= set(self.result.model_fields):
            raise ValueError(f"tool {self.name!r} has `fixes`, so its result needs `fix` and `fix_amends`")

    @property
    def writes_journal(self) -> bool:
        """Whether its calls are entries that a person asks for, rather than looks at the journal."""
        return bool(self.transact and self.trace)


AnyTool: TypeAlias = Tool[Any, Any]
