"""Changes a finished layout room by room. The other rooms keep their numbers and, as far as they can, their places."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product

from calculators.building import norms
from calculators.building.layout.needs import Group, Need, Run
from calculators.building.layout.packing import Packing
from calculators.building.layout.programme import Programme
from calculators.building.layout.search import Attempt, Layout
from calculators.building.layout.site import Site
from calculators.building.layout.sizing import NoFit, run_for, runs_of
from specs.building import Edit
from specs.errors import InvalidInput, NeedsInput
from specs.language.patterns import folded
from specs.plan import RoomKind
from specs.vocabulary import Words
from specs.wording import cited, say

ENTRANCE = "entrance"
_DOWNSTAIRS = (RoomKind.KITCHEN, RoomKind.DINING, RoomKind.DUTY)
_INSETS = (0, 2)
"""An end bay that the corridor barely reaches takes no door, so a wider room must stand beyond the last exit."""
_MOST_FRAMES = 60
_CLOSE_BAYS = 2
"""So many spare bays are worth it if the rooms then keep their places. Beyond that, they close up."""


@dataclass(eq=False)
class _Item:
    """Runs that are joined by doors, and where they want to start. `rank` is their turn to be placed."""

    runs: tuple[Run, ...]
    storey: int
    near: complex
    rank: int
    is_forced: bool = False

    @property
    def needs(self) -> list[Need]:
        return [need for run in self.runs for need in run.needs]


_MOVED, _WET, _KEPT, _ADDED = range(4)


def edited(programme: Programme, base: Layout) -> Layout:
    """In the smallest frame of the same scheme that holds the rooms: on the plot if it can be, else beyond it."""
    request, editor = programme.request, _Editor(programme, base)
    for at, edit in enumerate(request.edits):
        editor.apply(edit, f"edits[{at}]")
    items = sorted(editor.items, key=lambda item: item.rank)
    needs = [need for item in items for need in item.needs]
    programme.load = max(programme.load, sum(need.load for need in needs))
    scheme = base.scheme._replace(is_lone=base.scheme.is_lone and programme.load <= norms.ONE_EXIT_PEOPLE)
    attempt = Attempt(programme, scheme, Site(request.plot) if request.plot else None)
    groups, first_wing = [Group((item.runs,)) for item in items], base.frame.wings[0].rows
    for is_on_the_plot in (True, False):
        frames = attempt.frames(groups, is_on_the_plot=is_on_the_plot)
        alike = (frame for frame in frames if len(frame.wings) == 1 or frame.wings[0].rows == first_wing)
        tried = list(islice(alike, _MOST_FRAMES))
        close = [frame for frame in tried if frame.bays <= tried[0].bays + _CLOSE_BAYS]
        for frame, way in (*product(close, [_in_their_places]), *product(tried, (_in_their_places, _closed_up))):
            packings = (attempt.packed(frame, partial(way, items), inset=inset) for inset in _INSETS)
            if packing := next(filter(None, packings), None):
                return attempt.judged(packing, base.survey.plan.rooms, base.placement)
    raise InvalidInput(say("building.edits"), "edits")


def _in_their_places(items: Sequence[_Item], packing: Packing) -> bool:
    return all(packing.pin([Group((item.runs,))], item.storey, item.near, is_forced=item.is_forced) for item in items)


def _closed_up(items: Sequence[_Item], packing: Packing) -> bool:
    """Moved rooms, wet ones and those that belong downstairs hold their places, and the others fill what is left."""
    held = [item for item in items if item.rank < _KEPT or item.runs[0].kind in _DOWNSTAIRS]
    others = sorted((Group((item.runs,)) for item in items if item not in held), key=lambda group: -group.bays)
    return _in_their_places(held, packing) and not any(packing.fill([group]) for group in others)


class _Editor:
    def __init__(self, programme: Programme, base: Layout) -> None:
        self._programme, self._section, self._base = programme, base.frame.section, base
        points, self.items = Packing(base.frame, base.scheme.storeys).points, list[_Item]()
        for placed in base.placed:
            if placed.run.kind.is_circulation:
                continue
            if placed.side_doors[0]:
                self.items[-1].runs += (placed.run,)
            else:
                is_pinned = placed.run.is_wet and base.scheme.storeys > 1
                self.items.append(
                    _Item((placed.run,), placed.storey, points[placed.row, placed.start], _WET if is_pinned else _KEPT)
                )
        lobby = next(each for each in base.placed if each.run.kind is RoomKind.VESTIBULE)
        self._entrance = (1, points[lobby.row, lobby.start])

    def apply(self, edit: Edit, field: str) -> None:
        try:
            self._apply(edit, field)
        except NoFit:
            raise InvalidInput(say("building.edit_no_fit", name=cited(edit.room)), field) from None

    def _apply(self, edit: Edit, field: str) -> None:
        if edit.op == "add":
            assert edit.area_m2
            need = self._programme.room(edit.kind or RoomKind.OTHER, edit.room, edit.area_m2, edit.occupants)
            wing = self._base.frame.wings[-1]
            storey, near = (
                self._place_of(edit.to, f"{field}.to") if edit.to else (1, wing.point(self._base.frame.end_of(wing), 0))
            )
            self.items.append(_Item(runs_of(self._section, [need]), storey, near, _MOVED if edit.to else _ADDED))
            return
        item, need = self._alone(edit.room, f"{field}.room")
        if edit.op == "remove":
            self._refit(item, [each for each in item.needs if each is not need])
        elif edit.op == "resize":
            assert edit.area_m2
            self._refit(item, [self._resized(need, edit.area_m2) if each is need else each for each in item.needs])
        elif edit.op == "near":
            assert edit.to
            target = None if folded(edit.to) == ENTRANCE else self._alone(edit.to, f"{field}.to")[0]
            item.storey, item.near = self._place_of(edit.to, f"{field}.to")
            item.rank = _MOVED
            if target and target is not item:  # It holds its place, and the moved room takes the next one.
                target.rank = _MOVED
                self.items.remove(item)
                self.items.append(item)
        else:
            other, _ = self._alone(getattr(edit, "with"), f"{field}.with")
            (item.storey, item.near), (other.storey, other.near) = (other.storey, other.near), (item.storey, item.near)
            item.rank = other.rank = _MOVED
            item.is_forced = other.is_forced = True

    def _resized(self, need: Need, area_m2: float) -> Need:
        """Where its furniture no longer fits, it keeps what does, and the checks tell what is lacking."""
        bare = replace(
            need, area_m2=area_m2, furniture=(), extras=need.furniture + need.extras, asked=need.furniture or need.asked
        )
        whole = replace(need, area_m2=area_m2)
        with suppress(NoFit):
            alone = (replace(each, door_mm=each.door_mm or Need.door_mm) for each in (whole, bare))
            if len({run_for(self._section, (each,)).bays for each in alone}) == 1:
                return whole
        return bare

    def _refit(self, item: _Item, needs: Sequence[Need]) -> None:
        if not needs:
            self.items.remove(item)
            return
        if not any(need.door_mm for need in needs):
            needs = [replace(needs[0], door_mm=Need.door_mm), *needs[1:]]
        item.runs = runs_of(self._section, needs)

    def _place_of(self, name: str, field: str) -> tuple[int, complex]:
        if folded(name) == ENTRANCE:
            return self._entrance
        item, _ = self._found(name, field)
        return item.storey, item.near

    def _found(self, name: str, field: str) -> tuple[_Item, Need]:
        """By its number, or else by its name or kind, if one room has that."""
        rooms = [(item, need) for item in self.items for need in item.needs]
        for by in ("id", "name", "kind"):
            fitting = [(item, need) for item, need in rooms if folded(getattr(need, by)) == folded(name)]
            if len(fitting) == 1:
                return fitting[0]
            if fitting:
                numbers = ", ".join(sorted(need.id for _, need in fitting)[:12]) + (", …" if fitting[12:] else "")
                raise NeedsInput(say("building.edit_which", name=cited(name), numbers=numbers), field)
        fixed = [room for room in self._base.survey.plan.rooms if room.kind.is_circulation or not room.key.isdecimal()]
        is_fixed = any(folded(name) in (room.key, folded(room.name)) for room in fixed)
        shown = (
            Words("fields", self._programme.request.lang)(f"choice.kind.{name}") if name in tuple(RoomKind) else name
        )
        raise InvalidInput(say("building.edit_fixed" if is_fixed else "building.edit_room", name=cited(shown)), field)

    def _alone(self, name: str, field: str) -> tuple[_Item, Need]:
        """A room that shares its blocks with others gets blocks of its own, as do they."""
        item, need = self._found(name, field)
        if len(item.runs[0].needs) == 1:
            return item, need
        at = self.items.index(item)
        self.items[at : at + 1] = [replace(item, runs=(run_for(self._section, (each,)),)) for each in item.needs]
        return self._found(name, field)
