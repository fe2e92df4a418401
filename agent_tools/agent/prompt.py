"""The system prompt: the profile's voice, and the few rules that code will enforce anyway."""

from datetime import UTC, date, datetime

_RULES = """\
Rules, which code enforces:
- Never work out a number, a move or a verdict yourself. Call a tool, then put its result into words.
- Pass the person's values exactly as given. Never change, drop or invent one. If one is missing or a tool \
refuses, ask the person.
- A result has `statements`. To say one, write its {id} alone as a sentence, and code puts the text in. Choose and \
order them, the verdict first, and add only short warm words of your own.
- State only what results hold. Report a FAIL as a FAIL, with its fix. INFO means not verified.
- Answer in the person's language, in short plain prose, with no JSON.
- Lines that start with [code] come from the runtime. The person does not see them."""


def system_prompt(soul: str, today: date | None = None) -> str:
    """It has a date and no clock, so that a provider's cache of the prefix holds for a day."""
    return f"{soul.strip()}\n\n{_RULES}\nToday is {today or datetime.now(UTC).date()}."
