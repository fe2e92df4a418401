"""Turns the phrases of a message into runs of moves, before any board is consulted."""

from collections.abc import Sequence
from typing import Any

from calculators.chess.talk.state import Mention, Run
from specs.language.moves import FIGURINES
from specs.phrases import Heard, Phrase

_FIGURINE_OF = {piece: figurine for figurine, piece in FIGURINES.items()}
_CASTLINGS = {"short": ("O-O",), "long": ("O-O-O",), "either": ("O-O", "O-O-O")}
_LOOKING_BACK = ("is_opening", "is_alternative")
"""These may follow their move too: "Qg4 instead", "Is h4 a good first move?"."""


def without_labels(heard: Heard) -> list[Phrase]:
    """A square with a capital letter, right beside a word that is not about chess, labels a thing: "my A4 notebook"."""
    starts, ends = {each.start - 1 for each in heard.unread}, {each.end + 1 for each in heard.unread}
    followed = {phrase["move"].follows for phrase in heard.phrases if "move" in phrase}

    def is_label(phrase: Phrase) -> bool:
        move = phrase.get("move")
        if not (move and move.square and move.quote[0].isupper()) or move.follows or phrase.end in followed:
            return False
        return phrase.has_unread or phrase.end in starts or phrase.start in ends

    return [phrase for phrase in heard.phrases if not is_label(phrase)]


def runs_in(phrases: Sequence[Phrase]) -> list[Run]:
    """What is said before a run, in its sentence, is said of that run."""
    groups: list[list[Phrase]] = []
    cues: list[dict[str, Any]] = []
    lead: list[Phrase] = []
    for phrase in phrases:
        lead = [each for each in lead if each.sentence == phrase.sentence]
        if not _is_mention(phrase):
            lead.append(phrase)
            if groups and groups[-1][-1].sentence == phrase.sentence and not any(each.is_set_off for each in lead):
                cues[-1] |= {cue: True for cue in _LOOKING_BACK if cue in phrase}
        elif groups and _goes_on(groups[-1], phrase):
            groups[-1].append(phrase)
        else:
            groups.append([_with_loose_piece(phrase, lead)])
            cues.append({cue: each[cue] for each in (*lead, phrase) for cue in each.slots if cue in Run.model_fields})
            lead = []
    runs = [run for group, own in zip(groups, cues, strict=True) for run in _runs(group, own)]
    return _without_asides([run for run in runs if not _is_remark(run, runs)])


def _is_remark(run: Run, runs: Sequence[Run]) -> bool:
    """A capture with no square is no move of its own in "I played Qh5 to take the pawn", or "he takes the knight"."""
    if not run.first.victim:
        return False
    others = [other for other in runs if not other.first.victim]
    follows_a_game = run.first.piece and all(other.is_fen or not other.is_single for other in others)
    return run.player == "opponent" or bool(others and not run.is_asked and not follows_a_game)


def _is_mention(phrase: Phrase) -> bool:
    is_in_words = "castling" in phrase or "victim" in phrase
    return "fen" in phrase or "move" in phrase or "square" in phrase or (is_in_words and not phrase.is_denied)


def _goes_on(group: Sequence[Phrase], phrase: Phrase) -> bool:
    """A move with another number than the next starts a run of its own."""
    first = group[0]
    if "move" not in phrase or "move" not in first or "is_aside" in first or phrase["move"].follows != group[-1].end:
        return False
    return phrase["move"].ply is None or phrase["move"].ply - len(group) == first["move"].ply


def _with_loose_piece(phrase: Phrase, lead: Sequence[Phrase]) -> Phrase:
    """In "my queen flew all the way to g4" the square alone must not pass for a pawn's move."""
    pieces = [each["piece"] for each in lead if "piece" in each]
    if pieces and not phrase.is_set_off:
        return phrase.saying({**phrase.slots, "loose_piece": pieces[-1]})
    return phrase


def _runs(group: Sequence[Phrase], cues: dict[str, Any]) -> list[Run]:
    """A lone comma parts the last move from those that lead up to it: "After 1.e4 e5, Qh5?"."""
    run = Run(mentions=tuple(map(_mention, group)), **cues)
    if run.leads_up and len(group) > 2 and [each for each in group[1:] if each.is_set_off] == [group[-1]]:
        return [run.but(mentions=run.mentions[:-1]), Run(mentions=run.mentions[-1:])]
    return [run]


def _mention(phrase: Phrase) -> Mention:
    if "fen" in phrase:
        return Mention(quote=phrase["fen"])
    if "castling" in phrase:
        return Mention(quote=phrase.quote, spellings=_CASTLINGS[phrase["castling"]])
    if "victim" in phrase:
        return Mention(quote=phrase.quote, piece=phrase.get("piece"), victim=phrase["victim"])
    loose = [_FIGURINE_OF[phrase["loose_piece"]]] if "loose_piece" in phrase else []
    if move := phrase.get("move"):
        others = [figurine + move.square for figurine in loose if move.square]
        return Mention(quote=move.quote, spellings=(move.spelling, *others), ply=move.ply, square=move.square)
    if "piece" in phrase:
        movers = [_FIGURINE_OF[phrase["piece"]]]
    else:
        movers = [*_FIGURINE_OF.values()] if "takes" in phrase and "origin" not in phrase else ["", *loose]
    squares = phrase.get("origin", "") + ("x" if "takes" in phrase else "") + phrase["square"]
    square = phrase["square"] if "may_point" in phrase else None
    spellings = tuple(mover + squares for mover in movers)
    return Mention(quote=phrase.quote, spellings=spellings, square=square, piece=phrase.get("piece"))


def _without_asides(runs: Sequence[Run]) -> list[Run]:
    """The move after "instead of" only says where its neighbour belongs."""
    kept: list[Run] = []
    waiting = None
    for run in runs:
        if not run.is_aside:
            kept.append(run.but(replaces=waiting))
            waiting = None
        elif kept and kept[-1].is_single and not kept[-1].is_fen:
            kept[-1] = kept[-1].but(replaces=run.first)
        else:
            waiting = run.first
    return kept


def in_played_order(runs: Sequence[Run]) -> Sequence[Run]:
    """ "Was Qg4 good after 1.e4 e5?" names the move before its position."""
    for at, run in enumerate(runs):
        if run.is_anchor or (run.leads_up and run is runs[-1]):
            is_in_order = not run.is_fen and (run.is_next or run.player == "own")
            return runs if is_in_order else [run, *runs[:at], *runs[at + 1 :]]
        if not run.is_single:
            break
    return runs
