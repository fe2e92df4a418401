"""Layers, and blocks for doors and furniture."""

from functools import cache

from calculators.drafting.model import Arc, Block, Box, Layer, Line, Point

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
DIMENSIONS = Layer("A-ANNO-DIMS")
AXES = Layer("A-GRID", 0.13, dash_dot=True)
AXIS_MARKS = Layer("A-GRID-IDEN")
BLOCKS = Layer("A-MODL", 0.35)
BLOCK_MARKS = Layer("A-MODL-IDEN", 0.09)
ELEVATION = Layer("A-ELEV", 0.25)
GROUND = Layer("A-ELEV-GRND", 0.7)


@cache
def door(width: int) -> Block:
    """Hinged at the origin, shut along +x, and shown open along +y."""
    return Block(f"DOOR_{width}", [Line(DOORS, ((0, 0), (0, width))), Arc(DOORS, (0, 0), width, 0, 90)])


@cache
def furniture(kind: str, out: int, along: int) -> Block:
    """Centred on the origin, with its back to -x."""
    x, y = out / 2, along / 2

    def box(left: float, bottom: float, right: float, top: float) -> Line:
        return Line(FURNITURE, Box(left, bottom, right, top).corners, closed=True)

    def line(*points: Point) -> Line:
        return Line(FURNITURE, points)

    whole, cross = box(-x, -y, x, y), [line((-x, -y), (x, y)), line((-x, y), (x, -y))]
    bowl: list[Line | Arc] = [box(-x, -200, -x + 180, 200), Arc(FURNITURE, (-x + 400, 0), 200)]
    parts: dict[str, list[Line | Arc]] = {
        "bed": [whole, box(-x + 120, y - 450, x - 120, y - 100)],
        "wardrobe": [whole, cross[0]],
        "toilet": [*bowl, line((x, y - 700), (x, -y), (-x, -y)), line((-x, y), (x, y))] if out > along + 100 else bowl,
        "shower": [whole, *cross, Arc(FURNITURE, (0, 0), 70)],
        "basin": [box(-x, -y + 50, x, y - 50), Arc(FURNITURE, (20, 0), 150)],
        "cooker": [whole, *(Arc(FURNITURE, (a, b), 90) for a in (-140, 140) for b in (-140, 140))],
        "sink": [whole, box(-x + 100, -y + 100, x - 100, y - 100)],
        "fridge": [whole, *cross],
        "washer": [box(-x, -y + 25, x, y - 25), Arc(FURNITURE, (0, 0), 200)],
        "dining_table": [
            box(-x, -400, x, 400),
            *(box(a - 200, side * 450, a + 200, side * (y - 50)) for a in (-300, 300) for side in (-1, 1)),
        ],
        "sofa": [whole, line((x, -y + 150), (-x + 200, -y + 150), (-x + 200, y - 150), (x, y - 150))],
        "rack": [whole, line((0, -y), (0, y))],
        "boiler": [Arc(FURNITURE, (0, 0), x - 50)],
    }
    return Block(f"{kind.upper()}_{along}x{out}", parts.get(kind, [whole]))
