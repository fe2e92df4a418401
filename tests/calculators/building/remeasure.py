"""Seeded briefs, and a plan measured again from its JSON alone, with no code of the checker."""

import random
from itertools import combinations

import shapely
from shapely import LineString, Point, Polygon

TRADE_SIZES = [(6000, 2400), (6055, 2435), (6000, 3000), (9000, 3000), (12000, 2400), (12000, 3000), (4000, 2400)]
CIRCULATION = {"corridor", "vestibule", "stair"}
KINDS = ["office", "hall", "storage", "sanitary", "kitchen", "lounge", "medical", "changing", "other"]


def random_brief(seed):
    chance = random.Random(seed)
    kind = chance.choice(["dormitory"] * 5 + ["office", "welfare", "canteen", "medical", "custom"])
    length_mm, width_mm = chance.choice(TRADE_SIZES)
    options = {
        "storeys": chance.randint(1, 3),
        "shape": chance.choice("lu"),
        "separate_sanitary": True,
        "extra_rooms": [{"name": "Gym", "area_m2": chance.choice([9, 30, 120])}],
        "module": {"length_mm": length_mm, "width_mm": width_mm, "height_mm": chance.choice([2800, 2900, 3000])},
        "corridor": "one_side",
        "city": chance.choice(["Moscow", "Surgut", "Yakutsk"]),
        "fire_class": chance.choice(["C0", "C1"]),
    }
    if kind == "dormitory":
        options |= {"ensuite": True, "bunks": True, "omit": ["kitchen", "dining"]}
    brief = {name: value for name, value in options.items() if chance.random() < 0.3}
    if brief.get("module", {}).get("length_mm") == 4000:  # Too short for a stair.
        brief.pop("storeys", None)
    if kind == "custom":
        rooms = [(chance.choice(KINDS), chance.choice([8, 12, 20, 40])) for _ in range(chance.randint(1, 12))]
        listed = [
            {"name": f"Room {at}", "kind": use, "area_m2": area, "occupants": area // 6 if use in KINDS[:2] else 0}
            for at, (use, area) in enumerate(rooms)
        ]
        return brief | {"type": kind, "rooms": listed}
    brief |= {"type": kind, "people": chance.randint(1, chance.choice([12, 50, 160, 400]))}
    return brief | ({"per_room": chance.randint(1, 4)} if kind == "dormitory" else {})


def swing(door):
    """The quarter circle that a leaf sweeps, from the door's own numbers."""
    (x, y), (hinge_x, hinge_y), leaf = door["center_mm"], door["hinge_mm"], door["width_mm"]
    toward_x, toward_y = (1 if x > hinge_x else -1), (1 if y > hinge_y else -1)
    step_x, step_y = (toward_x, -toward_y) if abs(x - hinge_x) > abs(y - hinge_y) else (-toward_x, toward_y)
    return Point(hinge_x, hinge_y).buffer(leaf) & shapely.box(
        hinge_x, hinge_y, hinge_x + step_x * leaf, hinge_y + step_y * leaf
    )


def faults_of(plan, panel_mm):
    rooms = {room["id"]: room | {"shape": Polygon(room["polygon_mm"])} for room in plan["rooms"]}
    for room in rooms.values():
        room["pieces"] = [
            (item["kind"], Polygon(item["polygon_mm"])) for item in plan["furniture"] if item["room"] == room["id"]
        ]
        room["doors"] = [door for door in plan["doors"] if room["id"] in door["between"]]
    yield from _shell(plan, rooms, panel_mm)
    yield from _structure(plan, rooms)
    yield from _doors(plan, rooms)
    for room in rooms.values():
        yield from (f"{room['id']}: {fault}" for fault in _room(plan, room))


def _shell(plan, rooms, panel_mm):
    below = None
    for storey in sorted({room["storey"] for room in rooms.values()}):
        blocks = [Polygon(block["polygon_mm"]) for block in plan["modules"] if block["storey"] == storey]
        shell = shapely.union_all([block.buffer(25, join_style="mitre") for block in blocks]).buffer(
            -25, join_style="mitre"
        )
        here = [room["shape"] for room in rooms.values() if room["storey"] == storey]
        if shell.geom_type != "Polygon" or shapely.union_all(blocks).area < sum(block.area for block in blocks) - 1:
            yield "the blocks overlap or fall apart"
        if not shell.buffer(1 - panel_mm, join_style="mitre").contains(shapely.union_all(here)):
            yield "an outer wall is too thin"
        if len(shapely.get_parts(shapely.union_all([room.buffer(39, join_style="mitre") for room in here]))) < len(
            here
        ):
            yield "two rooms have no wall between them"
        if below and not below.buffer(1).contains(shell):
            yield "a block stands on nothing"
        below = shell
        posts = shapely.multipoints([corner for block in blocks for corner in block.exterior.coords])
        for door in (door for door in plan["doors"] if rooms[door["between"][0]]["storey"] == storey):
            if posts.distance(Point(door["center_mm"])) < door["opening_mm"] / 2 + 100:
                yield f"a post stands in the door {door['between']}"
        for porch in plan["porches"]:
            if shell.intersection(Polygon(porch["polygon_mm"])).area:
                yield "a porch is inside the building"


def _structure(plan, rooms):
    blocks = [Polygon(block["polygon_mm"]) for block in plan["modules"] if block["storey"] == 1]
    for stair in plan["stairs"]:
        for flight in map(Polygon, stair["flights_mm"]):
            if sum(block.intersection(flight).area > 0 for block in blocks) != (0 if stair.get("is_outer") else 1):
                yield "a joint crosses a flight"
        if stair["riser_mm"] > stair["tread_mm"] / 2:
            yield "a stair is steep"
    for wall in plan["fire_walls"]:
        if any(LineString(wall["line_mm"]).intersects(block.buffer(-1)) for block in blocks):
            yield "a fire wall cuts a block"
    for wet in (room for room in rooms.values() if room["kind"] in ("sanitary", "laundry") and room["storey"] > 1):
        dry = [
            each
            for each in rooms.values()
            if each["kind"] in ("bedroom", "kitchen", "dining") and each["storey"] == wet["storey"] - 1
        ]
        if any(wet["shape"].intersection(each["shape"]).area for each in dry):
            yield f"{wet['id']} is over a dry room"


def _doors(plan, rooms):
    stairs = [room for room in rooms.values() if room["kind"] == "stair"]
    links = [{one["id"], other["id"]} for one, other in combinations(stairs, 2) if one["shape"].equals(other["shape"])]
    links += [set(door["between"]) for door in plan["doors"]]
    reached, size = {"outside"}, 0
    while size < (size := len(reached)):
        reached |= {end for link in links if reached & link for end in link}
    if set(rooms) - reached:
        yield "a room has no way out"
    for door in plan["doors"]:
        ends = [rooms[end] for end in door["between"] if end != "outside"]
        if door["opening_mm"] <= door["width_mm"] or any(
            end["shape"].distance(Point(door["center_mm"])) > 300 for end in ends
        ):
            yield f"the door {door['between']} is misplaced"
        if (room := rooms.get(door["opens_into"])) and not room["shape"].buffer(1).contains(swing(door)):
            yield f"the door {door['between']} hits a wall"
        if room and any(swing(door).intersection(piece).area > 1 for _, piece in room["pieces"]):
            yield f"the door {door['between']} hits furniture"
        if len(ends) == 1 and ends[0]["storey"] == 1:
            has_porch = any(each["room"] == ends[0]["id"] and each["steps_mm"] for each in plan["porches"])
            if not (ends[0]["kind"] == "vestibule" and has_porch and door["opens_into"] == "outside"):
                yield "an exit lacks its vestibule or its porch"


def _room(plan, room):
    shape, pieces, people = room["shape"], [piece for _, piece in room["pieces"]], room["occupants"]
    kinds = [kind for kind, _ in room["pieces"]]
    if not all(map(shape.covers, pieces)) or shapely.union_all(pieces).area < sum(piece.area for piece in pieces) - 1:
        yield "furniture overlaps a wall or other furniture"
    if room["kind"] == "bedroom":
        places = (kinds.count("bed") + 2 * kinds.count("bunk"), kinds.count("chair"), 2 * kinds.count("wardrobe"))
        glass = sum(each["width_mm"] * each["height_mm"] for each in plan["windows"] if each["room"] == room["id"])
        if min(places) < people or shape.area < 6e6 * people or glass < shape.area / 8:
            yield "a resident lacks floor, light or furniture"
    if room["kind"] == "corridor" and (shape.length / 2 > 62_600 or shape.buffer(-699).is_empty):
        yield "the corridor is too long or too narrow"
    for kind, piece in room["pieces"]:
        if kind == "cooker" and piece.distance(shape.exterior):
            yield "a cooker stands free"
    if room["kind"] not in CIRCULATION and pieces:
        # A person is a circle of half a metre, who may push a chair aside.
        fixed = shapely.union_all([piece for kind, piece in room["pieces"] if kind != "chair"])
        door = Point(room["doors"][0]["center_mm"])
        walk = min(shapely.get_parts(shape.difference(fixed).buffer(-249)), key=door.distance, default=Point())
        far = [kind for kind, piece in room["pieces"] if not walk.distance(piece) <= 600]
        if far or any(not walk.distance(Point(each["center_mm"])) <= 700 for each in room["doors"]):
            yield f"out of reach: {far}"
