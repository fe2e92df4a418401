"""Which step of a lesson a message asks for. The first rule that applies, and whose tool the agent has, decides."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import chess

from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.state import Step, Talk
from specs.sparring import LAST_STEP

_PARTS_OF_WHY = ("reasons", "better")


def with_step(talk: Talk, tools: Sequence[str]) -> Talk:
    """With no step, the message is a move to analyse or to answer, a plain hint, or a review."""
    step = next((step for step in _candidates(talk, tools) if step.tool in tools), None)
    if not step:
        return talk.but(step=None)
    asked = talk.asked if step.tool == "check_try" else None
    wishes = talk.wishes.but(hint=step.tool == "give_hint")
    return talk.but(step=step, asked=asked, wishes=wishes, is_for_partner=False)


def offered(tool: str, talk: Talk) -> Step | None:
    """The call of a tool that acts on the lesson. A model may make it for wording that code could not read."""
    if talk.step and talk.step.tool == tool and talk.step.values:
        return talk.step if tool in (*_ACTIONS, "check_try", "give_hint") else None
    is_read = talk.asked or talk.doubt or talk.is_for_partner or talk.wishes.hint or (talk.step and talk.step.values)
    return _ACTIONS[tool](talk) if tool in _ACTIONS and not is_read else None


def _candidates(talk: Talk, tools: Sequence[str]) -> Iterator[Step]:
    wishes = talk.wishes
    if talk.doubt:
        if talk.doubt.kind == "illegal" and (talk.is_persons_turn or talk.is_solving):
            yield Step(tool="check_try", ask="illegal")
        return
    if (wishes.review or wishes.game) and "review_game" in tools:
        return
    yield from _wished_actions(talk)
    if wishes.about and not talk.is_for_partner:
        yield from _on_the_position(talk)
    if talk.is_for_partner or (wishes.hint and "give_hint" in tools):
        return
    if wishes.better:
        yield _better(talk, wishes.mover)
    if wishes.why and not wishes.mover and not wishes.looks_back:
        yield from _why(talk, tools)
    if (wishes.gives_games or (wishes.lost and talk.asked)) and "review_game" in tools:
        return
    yield from _on_a_move(talk, talk.asked, tools) if talk.asked else _on_nothing(talk, tools)


def _wished_actions(talk: Talk) -> Iterator[Step]:
    wishes, is_puzzle = talk.wishes, talk.is_solving and not talk.is_sparring
    if wishes.take_back:
        yield take_back(talk)
    if wishes.solution or (is_puzzle and (wishes.give_up or wishes.resign or wishes.better)):
        if talk.is_solving or not talk.current:
            yield _solution(talk)
        yield from _told_moves(talk)
        yield Step(tool="check_try", ask="keep_trying" if talk.current else "problem")
    if (wishes.resign or wishes.give_up) and not wishes.new_game:
        yield _resignation(talk)
    if wishes.puzzle and not wishes.hint and not talk.asked:
        yield _puzzle_at(talk.current) if wishes.names_moves and talk.current else _next_puzzle(talk)


def _on_the_position(talk: Talk) -> Iterator[Step]:
    about, current = talk.wishes.about, talk.current
    if not current:
        yield Step(tool="analyze_position", ask="position")
    elif about == "opening":
        yield Step(tool="name_opening", values=current.as_request(), ask="position" if current == START else "")
    elif about == "moves":
        yield from () if talk.is_solving else _told_moves(talk)
    elif about == "threat" and talk.has_just_moved:
        yield _explanation(talk, current, "answer")
    elif about == "board" and talk.is_solving and not talk.is_sparring:
        yield _puzzle_at(current)
    else:
        yield _analysis_of(talk, current, about)
    # An agent that tells no move answers with what it has.
    if current and about == "board":
        yield _puzzle_at(current)
    if current and about == "threat" and talk.has_just_moved:
        yield Step(tool="check_try", values=_move(current) | {"show_line": True})
    elif current and about == "threat":
        yield Step(tool="give_hint", values=current.as_request() | {"step": 1, "about": "threat"})


def _told_moves(talk: Talk) -> Iterator[Step]:
    """Right after the person's own move, "what should I play?" means in its place."""
    if talk.current:
        yield _better(talk, "own") if talk.has_just_moved else _analysis_of(talk, talk.current, "moves")


def _why(talk: Talk, tools: Sequence[str]) -> Iterator[Step]:
    """Each "why?" tells a part that has not been told."""
    subject = talk.subject
    if talk.wishes.names_moves and not (subject and talk.asked and talk.asked.key == subject.key):
        return
    if not subject:
        if talk.current and talk.current != START and not talk.asked:
            yield hint(talk, tools) if talk.is_solving else _analysis_of(talk, talk.current, "all")
        return
    if subject.parent.key not in talk.hints:
        part = next((part for part in _PARTS_OF_WHY if part not in talk.told), None)
        yield _explanation(talk, subject, part) if part else Step(tool="explain_move", ask="no_more")
    if talk.told:
        yield Step(tool="check_try", ask="try" if talk.is_solving else "no_more")
    yield Step(tool="check_try", values=_move(subject) | {"show_line": True})


def _better(talk: Talk, player: str | None) -> Step:
    """Of the move just spoken of, or else that player's last."""
    color, spoken = talk.color_of(player), talk.asked if talk.wishes.names_moves else talk.subject
    lines = (spoken, talk.current, talk.current and talk.current.parent)
    move = next((each for each in lines if each and each.moves and color in (None, each.mover)), None)
    if not move:
        return Step(tool="explain_move", ask="no_move")
    step = _explanation(talk, move, "better")
    return step.but(values=step.values | {"by": "opponent"}) if player == "opponent" else step


def _on_a_move(talk: Talk, asked: Position, tools: Sequence[str]) -> Iterator[Step]:
    """A try is checked. The opponent's move is not the person's to be praised for, so they hear of their position."""
    if asked.parent.key in talk.hints:
        yield Step(tool="check_try", values=_move(asked))
    if talk.student == asked.board.turn:
        if asked == talk.current and not talk.wishes.verdict and not asked.board.is_game_over():
            yield _analysis_of(talk, asked, "threat")
        yield _explanation(talk, asked, "reasons")
        if talk.current and "analyze_move" not in tools:
            yield _puzzle_at(talk.current)
    if "analyze_move" not in tools:
        yield Step(tool="check_try", values=_move(asked))


def _on_nothing(talk: Talk, tools: Sequence[str]) -> Iterator[Step]:
    """What the person may do next. An agent that tells no move takes a position for a puzzle."""
    has_position, tells_moves = talk.current not in (None, START), "analyze_move" in tools
    if talk.current and talk.wishes.names_moves and not tells_moves:
        yield _puzzle_at(talk.current)
    if talk.is_solving and talk.wishes.stuck:
        yield hint(talk, tools)
    if talk.wishes.thanks:
        yield Step(tool="check_try", ask="thanks")
    if talk.is_solving and not talk.is_sparring:
        yield Step(tool="check_try", ask="try")
    if not tells_moves:
        yield Step(tool="check_try", ask="problem")
    if not (has_position and talk.wishes.verdict):
        yield Step(tool="set_puzzle", ask="next" if has_position or talk.is_invited else "anything")


def hint(talk: Talk, tools: Sequence[str]) -> Step:
    """Each one in a position goes a step further. Right after the person's own move, it is for a better one."""
    assert talk.current
    position = talk.current.parent if talk.has_just_moved else talk.current
    step = talk.hints.get(position.key, 0) + 1
    if step > LAST_STEP and talk.is_solving:
        return Step(tool="give_hint", ask="last_hint_or_solution" if "show_solution" in tools else "last_hint")
    return Step(tool="give_hint", values=position.as_request() | {"step": min(step, LAST_STEP)})


def take_back(talk: Talk) -> Step:
    """The person's last move, and the answer to it."""
    line = talk.current
    plies = 2 if line and line.board.turn == talk.student else 1
    if not line or len(line.moves) < plies or (talk.is_solving and not talk.is_sparring):
        return Step(tool="take_back", ask="take_back")
    return Step(tool="take_back", values=line.as_request() | {"plies": plies})


def _resignation(talk: Talk) -> Step:
    if not talk.current or not (talk.is_sparring or talk.is_invited):
        return Step(tool="resign", ask="no_game")
    if talk.current.board.is_game_over():
        return Step(tool="resign", ask="over")
    is_white = (talk.awaited or talk.current).board.turn
    return Step(tool="resign", values=talk.current.as_request() | {"side": "white" if is_white else "black"})


def _solution(talk: Talk) -> Step:
    if not talk.current or not talk.is_solving:
        return Step(tool="show_solution", ask="no_puzzle")
    return Step(tool="show_solution", values=talk.current.model_dump(mode="json"))


def _next_puzzle(talk: Talk) -> Step:
    if not talk.mistakes:
        return Step(tool="set_puzzle", values={"played": None, "seed": talk.stock_seed})
    mistake = talk.mistakes[0]
    return Step(tool="set_puzzle", values=mistake.parent.as_request() | {"played": mistake.moves[-1]})


def _puzzle_at(position: Position) -> Step:
    if position.board.is_game_over():
        return Step(tool="set_puzzle", ask="over")
    return Step(tool="set_puzzle", values=position.model_dump(mode="json") | {"played": None})


def _analysis_of(talk: Talk, position: Position, about: str | None) -> Step:
    """The person's side is sent if it is not to move. A move that was just judged for them is taken for theirs."""
    if position.board.is_game_over():
        return Step(tool="analyze_position", ask="over")
    values = position.as_request() | {"about": about}
    if talk.student == position.mover or (talk.student is None and about == "all" and talk.judged == position):
        values["side"] = chess.COLOR_NAMES[position.mover]
    return Step(tool="analyze_position", values=values)


def _explanation(talk: Talk, after: Position, part: str) -> Step:
    player = "opponent" if talk.student == after.board.turn else "student"
    return Step(tool="explain_move", values=_move(after) | {"about": part, "by": player})


def _move(after: Position) -> dict[str, Any]:
    return after.parent.as_request() | {"move": after.moves[-1]}


_ACTIONS: dict[str, Callable[[Talk], Step]] = {
    "take_back": take_back,
    "resign": _resignation,
    "show_solution": _solution,
    "set_puzzle": _next_puzzle,
}
