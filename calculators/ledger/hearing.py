"""Lays a message over the conversation: a new order, an answer to a question, a correction, or a look at a balance."""

from collections.abc import Sequence
from dataclasses import replace

from calculators.ledger.accounts import forms_of, is_same, words_of
from calculators.ledger.orders import drafts_of, is_plain, orders_in, said, short_reason, signed, size_of
from calculators.ledger.talk import MOST_KEPT, Draft, Talk, latest
from specs.brief import Brief
from specs.phrases import Heard, Match, Unread

_LONGEST_READ = 1000
"""In characters. Orders are short, and matching takes time."""
_LONGEST_NAME = 40
_SEXES = frozenset({"boy", "girl"})


def hear(talk: Talk, brief: Brief, match: Match) -> Talk:
    """`talk` is the state after the message before this one."""
    # After a space, a minus at the very start is read as a sign and not as a dash.
    text = f" {brief.text[:_LONGEST_READ]}"
    whole = _knowing(match(text), talk.accounts)
    if rest := brief.text[_LONGEST_READ:]:
        whole = replace(whole, unread=[*whole.unread, Unread(len(text), len(text) + len(rest), rest)])
    figures = _figures(whole)
    misread = [order for order in orders_in(whole) if any(order.start <= at < order.end for at in figures)]
    heard = replace(whole, phrases=[phrase for phrase in whole.phrases if phrase not in misread])
    pending = [Draft.of(entry["account"], entry["amount"], entry.get("reason", "")) for entry in brief.pending]
    looks = _looks(heard, talk)
    is_question = "question" in heard.cues and "request" not in heard.cues and not looks
    is_barred = is_question or "bar" in heard.cues or bool(looks and not orders_in(heard))
    drafts, is_plain_order = ([], bool(looks)) if is_barred else _drafts(heard, text, talk, pending, match)
    drafts = [_held_to_the_pronoun(draft, heard, match) for draft in drafts]
    is_sure = is_plain_order and heard.is_sure and not figures and len(drafts) <= MOST_KEPT
    unplaced = [] if drafts or heard.is_sure else [draft.size for draft in pending]
    return Talk(
        drafts=tuple(drafts) if len(drafts) <= MOST_KEPT else (),
        looks=() if orders_in(heard) else latest(looks),
        unread=tuple((words.start - 1, words.end - 1) for words in heard.unread[:MOST_KEPT]),
        loose_sizes=(*unplaced, *_loose_sizes(whole, figures))[:MOST_KEPT],
        is_sure=is_sure,
        is_barred=is_barred or bool(said(heard, "dash")),
        needs_journal=not is_barred and bool(said(heard, "undo") or said(heard, "all")),
        is_crowded=len(heard.cues.get("someone", ())) > 1,
        last_booked=talk.booked or talk.last_booked,
        accounts=talk.accounts,
        names=latest([*talk.names, *_possible_names(text, drafts)]),
    )


def _knowing(heard: Heard, accounts: Sequence[str]) -> Heard:
    """A name that no dictionary has is read once it is an account, unless it stands in a reason."""
    forms = {form for account in accounts for form in forms_of(account)}
    named = [phrase for phrase in heard.phrases if phrase.get("account") or phrase.get("look")]
    read = forms & {word for phrase in named for word in words_of(phrase.get("account") or phrase["look"])}
    unread = [
        words
        for words in heard.unread
        if not (read.issuperset(words_of(words.quote) or [""]) and any(p.start <= words.start < p.end for p in named))
    ]
    phrases = [phrase.guessed(not forms.isdisjoint(words_of(phrase.get("reason", ""))[:1])) for phrase in heard.phrases]
    return replace(heard, phrases=phrases, unread=unread)


def _figures(heard: Heard) -> set[int]:
    """The places of numbers that are a balance, a wish, a price or a school mark: each is the next after its cue."""
    return {min((at for at in heard.amounts if at >= cue), default=cue) for cue in heard.cues.get("figure", ())}


def _loose_sizes(heard: Heard, figures: set[int]) -> list[int]:
    return [
        size_of(amount.value)
        for at, amount in heard.amounts.items()
        if not amount.unit and at not in figures and not any(one.start <= at < one.end for one in heard.phrases)
    ]


def _possible_names(text: str, drafts: Sequence[Draft]) -> list[str]:
    written = [word for each in text.split() if each.istitle() for word in words_of(each)[:2]]
    return [word[:_LONGEST_NAME] for word in (*written, *(word for one in drafts for word in words_of(one.account)))]


def _looks(heard: Heard, talk: Talk) -> list[str]:
    """A name alone answers "Whose balance?"."""
    asked, names = said(heard, "look"), [phrase["name"] for phrase in said(heard, "name")]
    if (
        names
        and not orders_in(heard)
        and not heard.unread
        and ("" in talk.looks or any(not phrase["look"] for phrase in asked))
    ):
        return names
    subject = talk.answered[0] if len(talk.answered) == 1 and "someone" not in heard.cues else ""
    return [phrase["look"] or (subject if "pronoun" in phrase else "") for phrase in asked]


def _drafts(heard: Heard, text: str, talk: Talk, pending: list[Draft], match: Match) -> tuple[list[Draft], bool]:
    """The entries that are asked for now, and whether they are free of guesses."""
    own = list(drafts_of(heard, text))
    answers = {phrase["answer"] for phrase in said(heard, "answer")}
    is_correction = "no" in answers or any(phrase.get("edit") == "replace" for phrase in heard.phrases)
    is_correction = is_correction or any(said(heard, slot) for slot in ("old", "wrong", "number"))
    change = _change(heard, own)
    if said(heard, "undo") and not own:
        return [] if pending else _reversed(talk.booked or talk.last_booked, change), False
    if own and said(heard, "number"):
        return [*own[:-1], change.over(own[-1])], False
    if len(own) > 1 or (change.is_whole and not (said(heard, "old") and (pending or talk.booked))):
        return ([*pending, *own], False) if pending and "yes" in answers else (own, is_plain(heard))
    if said(heard, "likewise") and (before := pending or talk.booked):
        return [*pending, change.over(before[-1])], False
    if pending:
        return _amended(pending, change, heard) if change != Draft() or "yes" in answers else [], False
    if not all(draft.is_whole for draft in talk.drafts) and (change != Draft() or "yes" in answers):
        return _answered(talk, change, heard)
    if talk.booked and is_correction:
        return _differences(talk.booked, _amended(talk.booked, change, heard)), False
    if own and not change.account and len(talk.answered) == 1:
        is_clear = not change.is_sign_assumed and is_plain(heard) and not talk.is_crowded
        is_clear = is_clear and _sexes_meant(heard) <= _sexes_of(talk.answered[0], match)
        return [change.over(Draft(account=talk.answered[0], is_owner_assumed=True))], is_clear
    is_about_someone = change.account and not any(phrase.is_guess for phrase in said(heard, "name"))
    return [change] if own or is_about_someone else [], is_plain(heard)


def _change(heard: Heard, own: Sequence[Draft]) -> Draft:
    """What a message says of one entry, if only a name, a number or a reason."""
    if numbers := said(heard, "number"):
        return signed(numbers[-1]["number"])
    if own:
        return own[0]
    names, reasons = ([phrase[slot] for phrase in said(heard, slot)] for slot in ("name", "reason"))
    return Draft(account=names[0] if len(set(names)) == 1 else "", reason=short_reason(", ".join(reasons)))


def _answered(talk: Talk, change: Draft, heard: Heard) -> tuple[list[Draft], bool]:
    """An answer that changes what was said, and does not only add to it, is read back."""
    drafts = [draft if draft.is_whole else change.over(draft) for draft in talk.drafts]
    only_adds = all(before.over(after) == after for before, after in zip(talk.drafts, drafts, strict=True))
    return drafts, talk.is_sure and only_adds and is_plain(heard) and not said(heard, "pronoun")


def _amended(entries: Sequence[Draft], change: Draft, heard: Heard) -> list[Draft]:
    """Of several entries, "not 5", "not Léa" or a name picks the one that changes."""
    chosen = list(entries)
    for phrase in said(heard, "old"):
        chosen = [entry for entry in chosen if entry.size == abs(phrase["old"])]
    for phrase in said(heard, "wrong"):
        chosen = [entry for entry in chosen if is_same(entry.account, phrase["wrong"])]
    if change.account and len(chosen) > 1:
        chosen = [entry for entry in chosen if is_same(entry.account, change.account)]
    if change.is_sign_assumed:
        change = change.model_copy(update={"sign": 0, "is_sign_assumed": False})
    return [change.over(entry) if entry in chosen else entry for entry in entries]


def _reversed(entries: Sequence[Draft], whose: Draft) -> list[Draft]:
    own = [entry for entry in entries if not whose.account or is_same(entry.account, whose.account)]
    return [Draft.of(entry.account, -entry.amount, entry.reason) for entry in reversed(own)]


def _differences(booked: Sequence[Draft], meant: Sequence[Draft]) -> list[Draft]:
    """The entries that turn what was booked into what was meant."""
    entries = []
    for old, new in zip(booked, meant, strict=True):
        if not is_same(old.account, new.account):
            entries += [Draft.of(old.account, -old.amount, old.reason), new]
        elif new.amount != old.amount:
            entries.append(Draft.of(old.account, new.amount - old.amount, new.reason))
    return entries


def _held_to_the_pronoun(draft: Draft, heard: Heard, match: Match) -> Draft:
    """After "Jack hit his sister", "give her 2" is not for Jack."""
    if draft.is_owner_assumed and (sexes := _sexes_of(draft.account, match)) and not _sexes_meant(heard) <= sexes:
        return draft.model_copy(update={"account": ""})
    return draft


def _sexes_meant(heard: Heard) -> frozenset[str]:
    return _SEXES & {phrase["pronoun"] for phrase in said(heard, "pronoun")}


def _sexes_of(name: str, match: Match) -> frozenset[str]:
    return _SEXES.intersection(match(name).cues)
