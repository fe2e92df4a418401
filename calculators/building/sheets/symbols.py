"""Layers, and blocks for doors and furniture."""

from functools import cache

from calculators.drafting.model import Arc, Block, Box, Layer, Line, Point
from specs.plan import RoomKind

WALLS = Layer("A-WALL", 0.18)
WALL_FILL = Layer("A-WALL-PATT", color="#707070")
POSTS = Layer("A-COLS")
FIRE_WALLS = Layer("A-WALL-FIRE", 0.5, "#c00000")
AREAS = Layer("A-AREA", 0.05)
DOORS = Layer("A-DOOR")
GLAZING = Layer("A-GLAZ", 0.09, "#005a9c")
FURNITURE = Layer("A-FURN", 0.13, "#606060")
STAIRS = Layer("A-STRS")
LABELS = Layer("A-ANNO-TEXT")
MARKS = Layer("A-ANNO-MARK", 0.13, "#005a9c")
DIMENSIONS = Layer("A-ANNO-DIMS")
AXES = Layer("A-GRID", 0.13, dash_dot=True)
AXIS_MARKS = Layer("A-GRID-IDEN")
BLOCKS = Layer("A-MODL", 0.35)
ELEVATION = Layer("A-ELEV", 0.25)
THIN = Layer("A-ELEV-THIN", 0.09)
GROUND = Layer("A-ELEV-GRND", 0.7)
# A storey is drawn once on the layers above, so that a program can read it. Its other views are on these.
OUTLINES = Layer("G-VIEW", 0.13)
SOLID = Layer("G-VIEW-PATT", color="#707070")
HIDDEN = Layer("G-VIEW-HIDN", 0.13, dash_dot=True)
ROUTES = Layer("G-EVAC", 0.5, "#008a3c")


def tint(color: str) -> Layer:
    return Layer(f"G-TINT-{color[1:]}", color=color, is_tint=True)


_USES = {
    "#fff4d6": (RoomKind.BEDROOM,),
    "#f0f0f0": (RoomKind.CORRIDOR, RoomKind.STAIR, RoomKind.VESTIBULE),
    "#dcecf8": (RoomKind.SANITARY, RoomKind.LAUNDRY),
    "#fde3d3": (RoomKind.KITCHEN, RoomKind.DINING),
    "#e3f2dc": (RoomKind.LOUNGE, RoomKind.HALL, RoomKind.MEDICAL),
    "#ece4f4": (RoomKind.OFFICE, RoomKind.DUTY, RoomKind.CHANGING),
}
TINTS = dict.fromkeys(RoomKind, tint("#e8e4dc")) | {
    kind: tint(color) for color, kinds in _USES.items() for kind in kinds
}


@cache
def door(width: int, layer: Layer = DOORS) -> Block:
    """Hinged at the origin, shut along +x, and shown open along +y."""
    name = f"DOOR_{width}" if layer is DOORS else f"LEAF_{width}"
    return Block(name, [Line(layer, ((0, 0), (0, width))), Arc(layer, (0, 0), width, 0, 90)])


_CUBICLE_DOOR_MM = 600


@cache
def furniture(kind: str, out: int, along: int) -> Block:
    """Centred on the origin, with its back to -x. A cubicle's door is shown ajar."""
    x, y = out / 2, along / 2

    def box(left: float, bottom: float, right: float, top: float) -> Line:
        return Line(FURNITURE, Box(left, bottom, right, top).corners, closed=True)

    def line(*points: Point) -> Line:
        return Line(FURNITURE, points)

    whole, cross = box(-x, -y, x, y), [line((-x, -y), (x, y)), line((-x, y), (x, -y))]
    bowl: list[Line | Arc] = [box(-x, -200, -x + 180, 200), Arc(FURNITURE, (-x + 400, 0), 200)]
    hinge, pillow = (x, y - 100), box(-x + 120, y - 450, x - 120, y - 100)
    ajar: list[Line | Arc] = [
        line(hinge, (x + 0.42 * _CUBICLE_DOOR_MM, hinge[1] - 0.91 * _CUBICLE_DOOR_MM)),
        Arc(FURNITURE, hinge, _CUBICLE_DOOR_MM, 270, 295),
    ]
    cubicle = [line((x, y - 100 - _CUBICLE_DOOR_MM), (x, -y), (-x, -y)), line((-x, y), (x, y), hinge), *ajar]
    parts: dict[str, list[Line | Arc]] = {
        "bed": [whole, pillow],
        "bunk": [whole, pillow, cross[0]],
        "couch": [whole, line((-x, y - 450), (x, y - 450))],
        "wardrobe": [whole, cross[0]],
        "locker": [whole, line((-x, 0), (x, 0)), line((-x, -y), (x, 0)), line((-x, 0), (x, y))],
        "chair": [whole, line((-x + 80, -y), (-x + 80, y))],
        "toilet": [*bowl, *cubicle] if out > along + 100 else bowl,
        "shower": [whole, *cross, Arc(FURNITURE, (0, 0), 70), *ajar],
        "basin": [box(-x, -y + 50, x, y - 50), Arc(FURNITURE, (20, 0), 150)],
        "cooker": [whole, *(Arc(FURNITURE, (a, b), 90) for a in (-140, 140) for b in (-140, 140))],
        "sink": [whole, box(-x + 100, -y + 100, x - 100, y - 100)],
        "fridge": [whole, *cross],
        "washer": [box(-x, -y + 25, x, y - 25), Arc(FURNITURE, (0, 0), 200)],
        "sofa": [whole, line((x, -y + 150), (-x + 200, -y + 150), (-x + 200, y - 150), (x, y - 150))],
        "rack": [whole, line((0, -y), (0, y))],
        "boiler": [Arc(FURNITURE, (0, 0), max(min(x, y) - 50, 10))],
    }
    return Block(f"{kind.upper() if kind in parts else 'ITEM'}_{along}x{out}", parts.get(kind, [whole]))
