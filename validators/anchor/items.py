"""Edits one list of a request, such as the loads, by the phrases of a message."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from specs.contract import Lang, flattened
from specs.phrases import Phrase, Phrasebook
from validators.anchor.ownership import counter_of, paths_of
from validators.anchor.pieces import pieces_of

Item = dict[str, Any]


@lru_cache(maxsize=4096)
def _word_forms(name: str, lang: Lang) -> list[frozenset[str]]:
    return [piece.keys for piece in pieces_of(name, lang)]


class ItemList:
    """`rows` are the items that were stated before, until `edit` has laid a message over them.

    They are flat: a field of a record inside an item stands under its dotted path.
    """

    def __init__(
        self, name: str, request: type[BaseModel], book: Phrasebook, stated: Sequence[Item], lang: Lang
    ) -> None:
        self._prefix, self._lang = f"{name}.", lang
        self._counter = counter_of(self._own(paths_of(request)))
        self._sizes = set(self._own(dict.fromkeys(book.main)))
        self._shared = set(self._own(dict.fromkeys(book.shared)))
        self.rows = [flattened(item) for item in stated]
        self._new: list[Item] = []
        self._openers: list[Phrase] = []
        self._detailed: set[tuple[int, str]] = set()

    def _own(self, slots: Mapping[str, Any]) -> Item:
        return {
            path.removeprefix(self._prefix): value for path, value in slots.items() if path.startswith(self._prefix)
        }

    def edit(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """Gives the phrases back: with no slots if they found no place, as guesses if they have a second reading."""
        outcome, details, placed = [], [], []
        amended: Item | None = None
        for phrase in phrases:
            fields = self._own(phrase.slots)
            if phrase.get("edit") == "remove":
                outcome.append(self._remove(phrase, fields))
            elif "position" in phrase and self._new and self._sizes.isdisjoint(fields):
                placed.append((phrase, fields))
            elif (row := self._pointed_at(phrase, fields)) is not None:
                outcome.append(phrase.guessed("single" in phrase and self._copies(row) > 1))
                self._change(row, fields)
                amended = row
            elif amended and self._sizes.isdisjoint(fields) and "every" not in phrase and "name" not in fields:
                amended.update(fields)
            elif not self._sizes.isdisjoint(fields):
                outcome.append(self._open(phrase, fields))
                amended = None
            elif "position" in phrase or "name" in fields:
                outcome.append(phrase.saying({}))
            else:
                details.append((phrase, fields, len(self._new)))
        for phrase, fields, after in details:
            is_only = sum(not fields.keys().isdisjoint(other) for _, other, _ in details) == 1
            if self._leads_next(phrase, after):
                self._new[after].update(fields)
                outcome.append(phrase.guessed(after > 0 and phrase.start <= self._openers[after - 1].end + 2))
            else:
                outcome.append(self._detail(phrase, fields, after, is_only=is_only))
        for phrase, fields in placed:
            if (row := self._single(self._new, phrase["position"])) is None:
                outcome.append(phrase.saying({}))
            else:
                row.update(fields)
        return outcome + self._join()

    def _leads_next(self, detail: Phrase, after: int) -> bool:
        """Whether it stands right before an item, and apart from the one before: "and a single-phase load of 20 A"."""
        if after == len(self._openers) or "every" in detail:
            return False
        is_apart = after == 0 or detail.is_set_off or detail.start > self._openers[after - 1].end + 1
        following = self._openers[after]
        is_shared = self._shared.issuperset(self._own(detail.slots))
        return is_apart and not is_shared and following.start <= detail.end + 1 and not following.is_set_off

    def _copies(self, row: Item) -> int:
        return int(row.get(self._counter, 1))

    def _set_copies(self, row: Item, copies: int) -> Item:
        row.pop(self._counter, None)
        if copies != 1:
            row[self._counter] = copies
        return row

    def _change(self, row: Item, fields: Item) -> None:
        """A load in kW takes the place of one in amperes."""
        if not self._sizes.isdisjoint(fields) and self._sizes.isdisjoint(fields.keys() & row.keys()):
            for size in self._sizes:
                row.pop(size, None)
        row.update({name: value for name, value in fields.items() if name != "name" or name not in row})

    def _named(self, rows: Sequence[Item], name: str | None) -> list[Item]:
        """In any grammatical form."""
        if not name:
            return []
        wanted = _word_forms(name, self._lang)
        named = [(row, _word_forms(row["name"], self._lang)) for row in rows if row.get("name")]
        return [
            row for row, own in named if len(own) == len(wanted) and not any(map(frozenset.isdisjoint, own, wanted))
        ]

    def _pointed_at(self, phrase: Phrase, fields: Item) -> Item | None:
        """The one earlier item that a phrase names by its place, by a number that it has, or by its name."""
        if "position" in phrase:
            return self._single(self.rows, phrase["position"])
        if "old" in phrase:
            found = [row for row in self.rows if phrase["old"] in row.values()]
        elif self._sizes.isdisjoint(fields):
            found = self._named([*self.rows, *self._new], fields.get("name"))
        else:
            found = self._named(self.rows, fields.get("name")) if phrase.get("edit") != "add" else []
        return found[0] if len(found) == 1 else None

    def _single(self, rows: list[Item], position: int) -> Item | None:
        """The copy at a position, split off from its row."""
        for at, row in enumerate(rows):
            copies = self._copies(row)
            if 1 <= position <= copies:
                parts = [self._set_copies(dict(row), count) for count in (position - 1, 1, copies - position)]
                rows[at : at + 1] = [part for part in parts if self._copies(part)]
                return parts[1]
            position -= copies
        return None

    def _remove(self, phrase: Phrase, fields: Item) -> Phrase:
        rows = self._new or self.rows
        if "position" in phrase:
            found = [row] if (row := self._single(rows, phrase["position"])) else []
        elif sizes := {name: value for name, value in fields.items() if name in self._sizes}:
            found = [row for row in rows if sizes.items() <= row.items()]
        else:
            found = self._named(rows, fields.get("name"))
        if len(found) != 1:
            return phrase.saying({})
        copies, at = self._copies(found[0]), [row is found[0] for row in rows].index(True)
        if copies > self._copies(fields):
            self._set_copies(found[0], copies - self._copies(fields))
        else:
            del rows[at]
        # Of several equal items, a phrase with no count may mean one or all.
        return phrase.guessed(rows is self._new or (copies > 1 and self._counter not in fields))

    def _open(self, phrase: Phrase, fields: Item) -> Phrase:
        namesakes = self._named(self._new, fields.get("name"))
        if self._new and (phrase.get("edit") == "replace" or "old" in phrase):
            corrected = namesakes or [row for row in self._new if phrase.get("old") in row.values()] or self._new
            self._change(corrected[-1], fields)
            return phrase.guessed()
        self._new.append(fields)
        self._openers.append(phrase)
        is_out_of_turn = phrase.get("position", len(self._new)) != len(self._new)
        points_nowhere = bool(self.rows) and ("old" in phrase or "position" in phrase)
        return phrase.guessed(bool(namesakes) or is_out_of_turn or points_nowhere)

    def _detail(self, phrase: Phrase, fields: Item, after: int, *, is_only: bool) -> Phrase:
        """A detail goes to the item before it. One that stands apart, before or after them all, goes to all."""
        rows, is_shared = self._new or self.rows, self._shared.issuperset(fields)
        stands_apart = after == 0 or (
            after == len(self._new) and (phrase.is_set_off or phrase.sentence != self._openers[-1].sentence)
        )
        is_in_a_story = self._new and after == 0 and not is_shared and phrase.sentence != self._openers[0].sentence
        if not rows or (is_in_a_story and "every" not in phrase):
            return phrase.saying({})
        if is_only and 1 < after < len(self._new) and phrase.sentence != self._openers[after - 1].sentence:
            rows, is_shared = self._new[:after], False
        elif self._new and after and "every" not in phrase and not (is_only and stands_apart):
            rows = [self._new[after - 1]]
        elif "every" not in phrase and is_shared:
            # An answer to "what is cos φ?" leaves alone the items that have one.
            rows = [row for row in rows if fields.keys().isdisjoint(row)] or rows
        is_guess = len(rows) > 1 and not is_shared and "every" not in phrase
        for row in rows:
            changed = {(id(row), name) for name, value in fields.items() if row.get(name, value) != value}
            is_guess |= bool(changed if self._new else changed & self._detailed)
            self._detailed |= {(id(row), name) for name in fields}
            row.update(fields)
        return phrase.guessed(is_guess)

    def _join(self) -> list[Phrase]:
        """With no word on it, new items replace as many unnamed ones, and otherwise join them, as a guess."""
        if not self._new or not self.rows:
            self.rows += self._new
            return []
        first, new = self._openers[0], self._new
        edit, is_alike = first.get("edit"), sum(map(self._copies, new)) == sum(map(self._copies, self.rows))
        is_named = any("name" in row for row in (*new, *self.rows))
        if edit == "add" or (not edit and (is_named or not is_alike)):
            self.rows += new
            return [first.guessed(edit != "add")]
        is_guess = is_named if edit else "every" not in first and sum(map(self._copies, new)) == 1
        is_guess |= "single" in first and not is_alike
        if len(new) == len(self.rows) == 1 and "name" not in new[0]:
            self._change(self.rows[0], new[0])
        else:
            self.rows, is_guess = new, is_guess or not is_alike
        return [first.guessed(is_guess)]
