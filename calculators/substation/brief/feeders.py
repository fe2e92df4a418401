"""Lays a message's loads, and what it says of them, over those stated before."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from calculators.substation.brief.claims import amount, is_valid
from calculators.substation.brief.items import Item
from calculators.substation.brief.marks import Claim, Clause, Mark, Sheet
from specs.substation import MAX_FEEDERS

_SIZES = ("current_a", "power_kw", "power_kva")
_UNITS = {"a": "A", "w": "kW", "s": "kVA", "m": "m"}
_OWN = (*_SIZES, "name")
_ENDING_LETTERS = 2
_FACTORS = {"2": 2, "3": 3, "half": 0.5}


class Feeders:
    """One row for each feeder, so that an amendment can pick one of several equal ones."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._stated = _rows(sheet.brief.stated.get("loads", ()))
        self.rows = [dict(row) for row in self._stated]
        self.is_unclear = False
        """Whether some loads may have been meant either to join the stated ones or to replace them."""
        self._placed: dict[Item, list[int]] = {}
        self._picked: dict[Clause, tuple[list[int], list[Mark]] | None] = {}

    def loads(self) -> list[Any]:
        """As a request lists them."""
        if self.rows == self._stated:
            return list(self._sheet.brief.stated.get("loads", ()))
        runs = [(row, len(list(run))) for row, run in groupby(row for row in self.rows if row)]
        return [{**({"count": count} if count > 1 else {}), **row} for row, count in runs]

    def take(self, items: Sequence[Item], claims: Sequence[Claim]) -> None:
        described = {claim.marks[-1].clause.sentence for claim in claims}
        self._placed = {item: [] for item in items}
        if len(items) > 1 and not all(self._same(item) for item in items):
            described = set()  # a list with a new load in it is a new list
        fresh = [item for item in items if item.is_sound and not self._amends(item, described)]
        self._remove()
        if self._stated and not items:
            self._multiply()
        added = [item for item in fresh if not self._stated or item.size.clause.cue == "add"]
        others = [item for item in fresh if self._stated and item.size.clause.cue in ("", "replace")]
        if sum(item.count or 1 for item in fresh) + len(self.rows) * (not others) <= MAX_FEEDERS:
            if others and all(item.is_sound for item in items):
                self._replace(others)
            for item in added:
                if item.size.clause.cue != "remove" and not item.is_uncounted:
                    self._append(item, {})
        self._picked.clear()
        self._describe(claims)

    def _multiply(self) -> None:
        """ "Make it three lines" recounts loads that are all alike, and "double the load" scales each."""
        for clause in self._sheet.clauses:
            letters = "".join(mark.letter if mark.is_free else "?" for mark in clause.marks)
            if letters in ("nF", "nL") and clause.cue == "replace" and "sub_lead.make" in clause.tags:
                count = clause.marks[0]
                is_alike = self.rows == self.rows[:1] * len(self.rows)
                if is_alike and is_valid("count", amount(count)) and count.value <= MAX_FEEDERS:
                    self.rows = [dict(self.rows[0]) for _ in range(int(count.value))]
                    count.is_read = True
            elif letters == self._sheet.letters.strip(",.") == "oL":
                verb = clause.marks[0]
                factor = _FACTORS.get(verb.word.tagged("sub_scale") or "", 0)
                sizes = [{key: row[key] * factor for key in _SIZES if row.get(key)} for row in self.rows]
                if factor and all(is_valid(*pair) for size in sizes for pair in size.items()):
                    self.rows = [row | size for row, size in zip(self.rows, sizes, strict=True)]
                    verb.is_read = True

    def _append(self, item: Item, shared: Mapping[str, Any]) -> None:
        start = len(self.rows)
        self.rows += [{**item.load, **shared} for _ in range(item.count or 1)]
        self._place(item, list(range(start, len(self.rows))))
        label = self._label(item.size.clause)
        if label and _number(label) == start + 1:
            label.is_read = True

    def _place(self, item: Item, rows: list[int]) -> None:
        self._placed[item] = rows
        for mark in (item.size, *item.marks):
            mark.is_read = True

    def _resize(self, item: Item, rows: list[int]) -> None:
        for at in rows:
            self.rows[at] = item.load | {key: value for key, value in self.rows[at].items() if key not in _SIZES}
        self._place(item, rows)

    def _same(self, item: Item) -> list[int]:
        size = {key: value for key, value in item.load.items() if key in _SIZES}
        return [at for at, row in enumerate(self.rows) if size.items() <= row.items()]

    def _amends(self, item: Item, described: set[int]) -> bool:
        """Handle a size that points at stated feeders, or is the new size of some that the clause points at."""
        clause = item.size.clause
        if not self._stated or clause.cue == "add":
            return False
        same = self._same(item)
        if clause.cue == "remove":
            count = item.count or (len(same) if "sub_lead.all" in clause.tags or "sub.plural" in clause.tags else 1)
            if 0 < count <= len(same):
                self._place(item, [])
                for at in same[-count:]:
                    self.rows[at] = {}
            return True
        picked = self._pick(clause)
        is_whole = len(same) == (item.count or 1) or (not item.count and "sub.plural" in clause.tags)
        if picked is None and same and clause.sentence in described and is_whole:
            self._place(item, same)
            return True
        if picked is None or (item.name and not picked[1] and not picked[0]):
            return False
        rows, marks = picked
        is_meant = len(rows) == item.count if item.count else len(rows) == 1 or "sub.plural" in self._tags(marks)
        if rows and is_meant and self._is_clear(clause, [item.size, *item.marks, *marks]):
            item.marks += marks
            self._resize(item, rows)
        return True

    def _tags(self, marks: Sequence[Mark]) -> set[str]:
        return {tag for mark in marks for tag in mark.clause.tags}

    def _is_clear(self, clause: Clause, known: Sequence[Mark]) -> bool:
        return all(mark.is_read or mark in known or mark.word.value is None for mark in clause.marks)

    def _remove(self) -> None:
        for clause in self._sheet.clauses:
            is_about_load = all(mark.letter in "FLJnr_" and not mark.is_barred for mark in clause.marks)
            if clause.cue == "remove" and is_about_load and (picked := self._pick(clause)) and len(picked[0]) == 1:
                self.rows[picked[0][0]] = {}
                self._place_all(clause)

    def _place_all(self, clause: Clause) -> None:
        picked = self._picked[clause]
        for mark in clause.marks:
            mark.is_read = mark.word.value is None or bool(picked and mark in picked[1])

    def _replace(self, items: Sequence[Item]) -> None:
        rows = [row for row in self.rows if row]
        count, first = sum(item.count or 1 for item in items), items[0]
        tags = first.size.clause.tags
        is_told = all(item.size.clause.cue == "replace" for item in items)
        if count < len(rows) and len(items) == 1 and first.count and first.size.lead & {"sub_lead.to"}:
            is_told = False  # "change one line to 300 A" does not say which
        is_lone = len(items) == 1 and not first.count
        noun = self._sheet.near(first.size, 1)
        is_per_line = noun.letter == "F" and "sub_lead.per" in noun.lead
        is_for_all = (is_per_line or tags & {"sub.plural", "sub_lead.each", "sub_lead.all"}) and not first.name
        is_nameless = not first.size.subject and not first.name
        has_ratings = any(
            key.endswith("_a") and key != "current_a" for row in (*rows, self._sheet.brief.stated) for key in row
        )
        is_besides = any("sub.besides" in clause.tags for clause in self._sheet.clauses)
        if is_besides or (first.size.clause.opener == "&" and not is_told):
            self.is_unclear = True  # "I forgot a line of 100 A", "and a line of 100 A"
        elif is_lone and is_told and (is_for_all or (is_nameless and rows == rows[:1] * len(rows) and not has_ratings)):
            self._resize(first, [at for at, row in enumerate(self.rows) if row])
        elif any(item.is_uncounted for item in items):
            self.is_unclear = True
        elif (is_told and not is_lone) or (
            count == len(rows) and not (is_lone and (is_nameless or (first.name and not is_told)))
        ):
            # What held for every feeder still holds; one feeder's own details stay only with an unchanged load.
            shared = {
                k: v for row in rows[:1] for k, v in row.items() if k not in _OWN and all(r.get(k) == v for r in rows)
            }
            self.rows = [{} for _ in self.rows]
            for item in items:
                self._append(item, next((row for row in rows if item.load.items() <= row.items()), shared))
        else:
            self.is_unclear = True

    def _label(self, clause: Clause) -> Mark | None:
        """The number in "line 2" or "the second line"."""
        for mark in clause.marks:
            before, after = self._sheet.near(mark, -1), self._sheet.near(mark, 1)
            is_number = mark.letter == "n" and before.letter == "F" and after.letter != "x" and not mark.lead
            is_ordinal = mark.word.has("ordinal") and (after.letter in "FL" or after.word.value is not None)
            if (is_number or is_ordinal) and not mark.is_barred and not (mark.is_read and mark.letter == "r"):
                return mark
        return None

    def _pick(self, clause: Clause) -> tuple[list[int], list[Mark]] | None:
        """The feeders that a clause points at, and the marks that do so. None if it points at none in particular."""
        if clause not in self._picked:
            self._picked[clause] = self._search(clause)
        return self._picked[clause]

    def _search(self, clause: Clause) -> tuple[list[int], list[Mark]] | None:
        start = clause.marks[0].at if clause.marks else 0
        earlier = self._sheet.marks[max(start - 4, 0) : start] if clause.opener == "+" else []
        rows = [(at, row) for at, row in enumerate(self.rows) if row]
        if old := next((mark for mark in (*earlier, *clause.marks) if mark.is_old and mark.letter != "o"), None):
            value = amount(old, _UNITS.get(old.letter, ""))
            fields = _SIZES if old.subject in ("L", "F", "J") else {key for _, row in rows for key in row}
            return [at for at, row in rows if any(row.get(key) == value for key in fields)], [old]
        if label := self._label(clause):
            return [at for place, (at, _) in enumerate(rows, 1) if place == _number(label)], [label]
        names = {self._sheet.brief.quote(mark.word).lower() for mark in clause.marks if mark.letter in "J_"}
        named = [at for at, row in rows if row.get("name") and any(_is_form(row["name"], name) for name in names)]
        return (named, []) if named or any(mark.letter == "J" for mark in clause.marks) else None

    def _describe(self, claims: Sequence[Claim]) -> None:
        """What is said of some feeders goes before what is said of all. Claims that contradict are both unread."""
        items = list(self._placed)
        listed = sorted({at for rows in self._placed.values() for at in rows})
        places = [item.size.at for item in items]
        by_clause = {item.size.clause: item for item in items}
        is_interleaved = bool(items) and any(places[0] < claim.marks[-1].at < places[-1] for claim in claims)
        # In "two of them are 50 m long" the count leaves open which.
        vague = {mark.clause for mark in self._sheet.marks if mark.letter == "n" and mark.is_free}
        given: dict[tuple[bool, str, int], list[Claim]] = defaultdict(list)
        in_turn = self._in_turn(claims, listed)
        for claim in claims:
            mark = claim.marks[-1]
            clause, before = mark.clause, bisect_right(places, mark.at)
            is_joined = clause.opener == "+" and not clause.tags & {"sub.plural", "sub_lead.each"}
            is_in_list = 0 < before <= len(items) and items[before - 1].size.clause.sentence == clause.sentence
            rows: list[int] | None = None
            if mark in in_turn:
                rows = in_turn[mark]
            elif "sub_lead.all" in clause.tags:
                pass
            elif clause in by_clause:
                is_own = before and items[before - 1].size.clause is clause
                rows = self._placed[items[before - 1] if is_own else by_clause[clause]]
            elif picked := self._pick(clause):
                rows = picked[0]
                for pointer in picked[1]:
                    pointer.is_read = bool(rows)
            elif 0 < before < len(items) or (is_in_list and (is_interleaved or is_joined)):
                rows = self._placed[items[before - 1]]
            if clause in vague and not self._pick(clause):
                rows = []
            is_own = rows is not None
            targets = self._all(claim, listed) if rows is None else rows
            for at in targets:
                given[is_own, claim.field, at].append(claim)
        kept: set[Mark] = set()
        for (is_own, field, at), rivals in given.items():
            if self.rows[at] and (is_own or (True, field, at) not in given):
                if len({claim.value for claim in rivals}) > 1:
                    withdraw(rivals)
                else:
                    self.rows[at][field] = rivals[0].value
                    kept.update(claim.marks[-1] for claim in rivals)
        withdraw([claim for claim in claims if claim.marks[-1] not in kept])

    def _in_turn(self, claims: Sequence[Claim], listed: list[int]) -> dict[Mark, list[int]]:
        """ "50 m and 400 m respectively" gives one value to each feeder, or none if they are not as many."""
        sentences = {clause.sentence for clause in self._sheet.clauses if "sub_lead.in_turn" in clause.tags}
        series = defaultdict(list)
        for claim in claims:
            if (mark := claim.marks[-1]).clause.sentence in sentences:
                series[mark.clause.sentence, claim.field].append(mark)
        rows = listed if self._placed else [at for at, row in enumerate(self.rows) if row]
        return {
            mark: [rows[place]] if len(marks) == len(rows) else []
            for marks in series.values()
            for place, mark in enumerate(marks)
            if len(marks) > 1
        }

    def _all(self, claim: Claim, listed: list[int]) -> list[int]:
        """The message's own loads; else those that lack the cos φ that is given; else every one."""
        every = [at for at, row in enumerate(self.rows) if row]
        if "sub_lead.all" in claim.marks[-1].clause.tags:
            return every
        if self._placed:
            return listed
        lacking = [at for at in every if "power_kw" in self.rows[at] and not self.rows[at].get("cos_phi")]
        return lacking if lacking and claim.field == "cos_phi" else every


def withdraw(claims: Sequence[Claim]) -> None:
    for claim in claims:
        for mark in claim.marks:
            mark.is_read, mark.is_barred = False, True


def _rows(loads: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [{k: v for k, v in load.items() if k != "count"} for load in loads for _ in range(load.get("count", 1))]


def _number(label: Mark) -> float:
    return float(label.word.tagged("ordinal") or label.value)


def _is_form(name: str, word: str) -> bool:
    """
    >>> _is_form("Насос", "насоса"), _is_form("pump", "fan")
    (True, False)
    """
    stem = name.lower()[: max(len(name) - 1, 4)]
    return word.startswith(stem) and len(word) - len(name) <= _ENDING_LETTERS
