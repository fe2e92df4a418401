"""Whose an amount is when its own phrase names nobody: "Jack hit his sister, take away 2", "add 3 more"."""

from collections.abc import Sequence

from calculators.ledger.names import is_named, nominative, sex_of
from calculators.ledger.phrases import is_name, unread
from specs.brief import Brief, Word

_PRONOUNS = ("points.he", "points.she")
_OTHERS = ("points.kin", "points.adult")


def referent(
    brief: Brief, story: Sequence[Word], order: Sequence[Word], reason: Sequence[Word], sign: int
) -> str | None:
    """The subject of the story that leads up to the order, or with none the account of the last answer.

    None wherever somebody else could be meant.
    """
    if not _names_nobody(order) or _names(brief, reason) or any(word.has(*_OTHERS) for word in reason[:3]):
        return None
    if story and not _is_about_its_subject(brief, story, sign):
        return None
    name = _subject(brief, story[0]) if story and not story[0].has(*_PRONOUNS) else _last_account(brief)
    fitting = {"boy": "points.he", "girl": "points.she"}.get(sex_of(name or "") or "")
    pronouns = [word for word in (*story, *order) if word.has("points.third") or word in order]
    is_another = fitting and any(word.has(*_PRONOUNS) and not word.has(fitting) for word in pronouns)
    return None if is_another else name


def _names_nobody(order: Sequence[Word]) -> bool:
    """ "I gave him 2" is his, but "I earned 2" is not."""
    persons = [word for word in order if word.has("points.pronoun", "points.each", *_OTHERS)]
    if any(word.has(*_PRONOUNS) for word in order):
        persons = [word for word in persons if not word.has("points.speaker", *_PRONOUNS)]
    return not persons and not unread(order)


def _names(brief: Brief, words: Sequence[Word]) -> list[Word]:
    names = [word for word in unread(words) if is_name(brief, word) or sex_of(word.text)]
    return [word for word in names if not word.has("hint.day")]


def _is_about_its_subject(brief: Brief, story: Sequence[Word], sign: int) -> bool:
    """Another child may be in it only as the one who was wronged, and a misdeed earns nothing."""
    if _names(brief, story[1:]) or any(word.has("points.noun", "hint.idle") for word in story):
        return False
    fault = next((at for at, word in enumerate(story) if word.has("points.fault")), len(story))
    if fault < len(story) and (sign > 0 or _is_the_victim(story, fault)):
        return False
    for at, word in enumerate(story):
        is_subject = any(one.text in (",", ".", "s") or one.has("points.and", "points.but") for one in story[:at][-2:])
        if (word.has(*_OTHERS) and is_subject) or (word.has("points.kin") and at < fault):
            return False
    return not any(word.has("points.and") or word.text in (",", ":", "s") for word in story[1:2])


def _is_the_victim(story: Sequence[Word], fault: int) -> bool:
    """ "Was hit by", "got hit" and "bit her", unlike "bit her sister"."""
    after = story[fault + 1 : fault + 3]
    is_object = any(word.has(*_PRONOUNS) for word in after[:1]) and not any(word.text.isalpha() for word in after[1:])
    is_passive = any(word.has("points.get") for word in story[:fault][-1:])
    return is_object or is_passive or any(word.has("hint.agent") for word in story)


def _subject(brief: Brief, word: Word) -> str | None:
    """Any word is capitalized at the start, so it must be a known first name or an account of this conversation."""
    written = brief.quote(word).title()
    is_known = sex_of(written) or any(written in _accounts(earlier) for earlier in brief.earlier)
    return written if is_known and unread([word]) else None


def _last_account(brief: Brief) -> str | None:
    if not brief.earlier or len(accounts := _accounts(last := brief.earlier[-1])) != 1:
        return None
    account = accounts.pop()
    others = [word for word in _names(last, last.words) if not word.has("hint")]
    is_alone = all(is_named(nominative(last.quote(word)), account) for word in others)
    return account if is_alone else None


def _accounts(brief: Brief) -> set[str]:
    results = [one.result for one in brief.results if one.tool in ("add_points", "read_points")]
    return {result["account"] for result in results if result["count"]}
