"""The guard's question and its answer."""

from enum import StrEnum
from typing import Literal, TypeAlias

from pydantic import Field

from specs.contract import Contract, Lang
from specs.limits import MAX_CITED_RESULTS

Mode: TypeAlias = Literal["lenient", "strict"]


class GuardRequest(Contract):
    text: str = Field(description="The reply to check")
    results: tuple[str, ...] = Field(default=(), max_length=MAX_CITED_RESULTS, description="Ids of this turn's results")
    context: tuple[str, ...] = Field(
        default=(), max_length=MAX_CITED_RESULTS, description="Ids of earlier results, which may be quoted"
    )
    lang: Lang | None = None
    user_text: str = Field(default="", description="What the person wrote")
    mode: Mode = Field(default="lenient", description="`strict` leaves out each sentence that is not verified")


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
    WRONG_FACT = "wrong_fact"
    UNVERIFIED = "unverified"


class Standing(StrEnum):
    STATEMENT = "statement"
    VERIFIED = "verified"
    COURTESY = "courtesy"
    UNVERIFIED = "unverified"
    FALSE = "false"

    @property
    def is_kept(self) -> bool:
        """By the strict mode."""
        return self not in (Standing.UNVERIFIED, Standing.FALSE)


class SentenceStanding(Contract):
    span: tuple[int, int] = Field(description="Start and end, in code points")
    status: Standing
    safe_span: tuple[int, int] | None = Field(default=None, description="Its place in `safe_text`, if it is there")


class Violation(Contract):
    kind: Kind
    span: tuple[int, int] = Field(description="Start and end in the reply, in code points")
    found: str
    message: str


class GuardVerdict(Contract):
    ok: bool
    violations: tuple[Violation, ...]
    safe_text: str = Field(description="What to send: the reply with its statements put in, or else what may be said")
    sentences: tuple[SentenceStanding, ...] = ()
