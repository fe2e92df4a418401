"""Answers a message with no model: the tools' own readers make the calls, and ask for what they cannot read."""

from collections.abc import Sequence

from agent_tools.agent.bench import Bench
from agent_tools.agent.understanding import Understanding
from specs.errors import CalcgateError
from specs.tool import AnyTool
from specs.vocabulary import Words
from validators.anchor.mentions import mentions_of
from validators.anchor.stated import quotes, read


def answer_plainly(tools: Sequence[AnyTool], bench: Bench, understanding: Understanding) -> str:
    """Makes the calls on the bench. Returns what is left to say beside their results."""
    words = Words("agent", bench.brief.lang)
    try:
        if understanding.touched:
            return _engineering(bench, understanding)
        return _other(tools, bench, understanding, words)
    except CalcgateError as error:
        return error.message if bench.declined else words("refused", reason=error.message)


def _engineering(bench: Bench, understanding: Understanding) -> str:
    if ready := understanding.ready():
        for name in ready:
            bench.call(name, {})
        return " ".join(map(understanding.ask, filter(understanding.is_blocked, understanding.given_files())))
    bench.tried.append(name := understanding.likeliest(understanding.touched))
    return understanding.ask(name)


def _other(tools: Sequence[AnyTool], bench: Bench, understanding: Understanding, words: Words) -> str:
    brief = bench.brief
    readings = [(tool, read(tool, brief)) for tool in tools if not tool.engineering]
    complete = [(tool, reading) for tool, reading in readings if reading.values and not reading.questions]
    # Readers that go by names alone cannot tell two tools apart that take the same values.
    if complete and (complete[0][0].read_brief or len(complete) == 1):
        tool, reading = complete[0]
        unread = mentions_of(brief, reading.unread)
        if any(not mention.is_small_talk for mention in unread):
            return words("unplaced", items=quotes(unread, brief.lang))
        bench.call(tool.name, reading.values, is_the_persons=True)
        return words("unused", items=quotes(unread, brief.lang)) if unread else ""
    if questions := next((reading.questions for _, reading in readings if reading.questions), None):
        return " ".join(questions)
    if not understanding.state.stated:
        return words("no_results")
    name = understanding.likeliest(list(understanding.state.stated))
    return understanding.ask(name) or f"{words('unchanged')} {understanding.offer_again()}".strip()
