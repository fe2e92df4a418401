"""Says a brief back to the person: what is locked, or what they are asked to confirm."""

from agent_tools.agent.turn.calls import Calls
from agent_tools.agent.turn.state import Draft, Values
from validators.anchor.restating import in_words, quotes

_MOST_ROWS_OF_A_FILE = 12


def understood(calls: Calls, name: str) -> str:
    """The locked values, with any numbers that the person has agreed to go on without."""
    words, lines = calls.setting.words, lines_of(calls, name, calls.decision.values(name))
    sentences = [words("understood", values=words("semicolon").join(lines).rstrip("."))] if lines else []
    sentences += calls.readings.told[name].files.told
    if numbers := [quote for quote in calls.decision.waived.get(name, ()) if any(map(str.isdecimal, quote))]:
        sentences.append(words("unused", items=quotes(numbers, words)))
    return " ".join(sentences)


def read_back(calls: Calls, name: str, draft: Draft) -> str:
    words, lines = calls.setting.words, lines_of(calls, name, draft.values)
    by_code = lines if draft.by_code is None else lines_of(calls, name, draft.by_code)
    items = [words("item" if line in by_code else "item_proposed", line=line) for line in lines]
    parts = [words("reading"), *items] if items else []
    parts += calls.readings.told[name].files.told
    if draft.unread:
        parts.append(words("unread", items=quotes(draft.unread, words)))
    if draft.doubts:
        parts.append(words("doubts", items=quotes(draft.doubts, words)))
    return "\n".join(parts)


def lines_of(calls: Calls, name: str, values: Values) -> list[str]:
    """Of a file's lists only a short one of the main things is said. The rest is told as the file's."""
    tool, brief = calls.setting.tools[name], calls.setting.brief
    if tool.read_file and not tool.read_brief and any(each.files for each in (*brief.earlier, brief)):
        main = {path.partition(".")[0] for path in tool.phrases.main} if tool.phrases else set()
        values = {
            key: value
            for key, value in values.items()
            if not isinstance(value, list) or (key in main and len(value) <= _MOST_ROWS_OF_A_FILE)
        }
    return in_words(tool, values, brief.lang)
