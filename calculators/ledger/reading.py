"""The ledger's readers, and its check of a model's call. All go by the conversation's `Talk`."""

from collections.abc import Sequence

from calculators.ledger.accounts import forms_of, is_same, words_of
from calculators.ledger.talk import Draft, Talk
from specs.brief import Brief, Reading, Word
from specs.errors import NeedsInput
from specs.language.patterns import folded
from specs.ledger import AddPointsRequest
from specs.vocabulary import Words


def read_booking(brief: Brief) -> Reading:
    """All the entries of the message, or a question. With no topic, it words the entry that is `stated`."""
    say, talk = Words("ledger", brief.lang), _talk(brief)
    if brief.topic is None and brief.stated:
        entry = Draft.of(brief.stated["account"], brief.stated["amount"], brief.stated.get("reason", ""))
        return Reading(brief.stated, understood=_worded(entry, say), is_open=True)
    unread = [Word(start, end, folded(brief.text[start:end])) for start, end in talk.unread]
    if not talk.drafts or not all(draft.is_whole for draft in talk.drafts):
        question = say("ask.account") if talk.looks else _question(talk.drafts, say)
        return Reading({}, unread, [question], is_open=not talk.is_sure or bool(talk.drafts))
    first, *further = ({"account": one.account, "amount": one.amount, "reason": one.reason} for one in talk.drafts)
    understood = "; ".join(_worded(draft, say) for draft in talk.drafts)
    return Reading(first, unread, understood=understood, further=further, is_open=not talk.is_sure)


def read_question(brief: Brief) -> Reading:
    """The accounts whose balance is asked for."""
    say, looks = Words("ledger", brief.lang), _talk(brief).looks
    if brief.topic is None and brief.stated:
        looks = (brief.stated["account"],)
    if not looks or not all(looks):
        return Reading({}, questions=[say("ask.account")])
    first, *further = ({"account": account} for account in looks)
    return Reading(first, understood=say.join(looks), further=further)


def trace(request: AddPointsRequest, brief: Brief) -> None:
    """Raises `NeedsInput` for an entry that the person cannot have asked for, or that is booked already."""
    say, talk = Words("ledger", brief.lang), _talk(brief)
    entry = Draft.of(request.account, request.amount)
    if not _is_named(request.account, talk, brief.text):
        raise NeedsInput(say("refusal.account", account=request.account), "account")
    if request.key and any(result.request.get("key") == request.key for result in brief.results):
        return  # The journal counts a key once, and refuses it for another entry.
    is_due = any(draft.admits(entry, is_sure=talk.is_sure) for draft in (*talk.drafts, *talk.offered))
    if talk.is_barred or not (is_due or entry.size in talk.loose_sizes):
        raise NeedsInput(say("refusal.amount", amount=f"{request.amount:+}"), "amount")


def _talk(brief: Brief) -> Talk:
    return brief.topic if isinstance(brief.topic, Talk) else Talk()


def _is_named(account: str, talk: Talk, text: str) -> bool:
    written = {*talk.names, *words_of(text)}
    is_written = all(not forms_of(word).isdisjoint(written) for word in words_of(account))
    return is_written or any(is_same(account, known) for known in talk.accounts)


def _worded(entry: Draft, say: Words) -> str:
    key = "understood_reason" if entry.reason else "understood"
    return say(key, account=entry.account, amount=f"{entry.amount:+}", reason=entry.reason)


def _question(drafts: Sequence[Draft], say: Words) -> str:
    """For the first thing that is missing."""
    draft = next((draft for draft in drafts if not draft.is_whole), Draft())
    if not draft.size:
        return say("ask.how_many", account=draft.account) if draft.account else say("ask.booking")
    return say(
        "ask.sign" if draft.account else "ask.who", account=draft.account, points=say.count("points", draft.size)
    )
