"""The guard's question and its answer."""

from enum import StrEnum

from pydantic import Field

from specs.contract import Contract, Lang
from specs.limits import MAX_CITED_RESULTS


class GuardRequest(Contract):
    text: str = Field(description="The reply to check")
    results: tuple[str, ...] = Field(default=(), max_length=MAX_CITED_RESULTS, description="Ids of this turn's results")
    context: tuple[str, ...] = Field(
        default=(), max_length=MAX_CITED_RESULTS, description="Ids of earlier results, which may be quoted"
    )
    lang: Lang | None = None
    user_text: str = Field(default="", description="What the person wrote")


class Kind(StrEnum):
    INVENTED_NUMBER = "invented_number"
    WRONG_UNIT = "wrong_unit"
    WRONG_SUBJECT = "wrong_subject"
    WRONG_VERDICT = "wrong_verdict"
    OMITTED_FAIL = "omitted_fail"
    INFO_AS_FACT = "info_as_fact"
    INVENTED_MOVE = "invented_move"
    INVENTED_SQUARE = "invented_square"
    WRONG_PIECE = "wrong_piece"
    WRONG_ROLE = "wrong_role"
    WRONG_MOTIF = "wrong_motif"
    HOMOGLYPH = "homoglyph"
    INVENTED_SOURCE = "invented_source"
    LEAK = "leak"
    FORBIDDEN = "forbidden"


class Violation(Contract):
    kind: Kind
    span: tuple[int, int] = Field(description="Start and end in the reply, in code points")
    found: str
    message: str


class GuardVerdict(Contract):
    ok: bool
    violations: tuple[Violation, ...]
    safe_text: str = Field(description="The reply if it is accepted, else the results' own text")
