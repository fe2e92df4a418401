import io
import json
import random
import zipfile
from contextlib import suppress
from math import pi

import pytest

from calculators.building.reading.ifc import child, read_ifc, step
from specs.errors import CalcgateError, InvalidInput, NeedsInput, TooLarge
from specs.files import PlanOptions
from specs.tool import Upload
from tests.samples import ROOT

pytest.importorskip("ifcopenshell")

MILLIMETRE = "#2=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);"
FOOT = """#2=IFCCONVERSIONBASEDUNIT(#20,.LENGTHUNIT.,'FOOT',#21);#20=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);
#21=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),#22);#22=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);"""


class Sketch:
    """A model written by hand, so that the reader is not tested only on our own writer."""

    def __init__(self, schema="IFC4", unit=MILLIMETRE):
        self.schema, self.unit, self.lines = schema, unit, []

    def add(self, text):
        self.lines.append(f"#{100 + len(self.lines)}={text};")
        return f"#{99 + len(self.lines)}"

    def ring(self, *corners):
        points = [self.add(f"IFCCARTESIANPOINT(({x:.3f},{y:.3f}))") for x, y in corners]
        return self.add(f"IFCPOLYLINE(({','.join([*points, points[0]])}))")

    def box(self, left, bottom, right, top):
        return self.ring((left, bottom), (right, bottom), (right, top), (left, top))

    def prism(self, outer, *holes, axes="#5", height=2600.0):
        voids = f"IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,{outer},({','.join(holes)}))"
        profile = self.add(voids if holes else f"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{outer})")
        return self.add(f"IFCEXTRUDEDAREASOLID({profile},{axes},#6,{height})")

    def section(self, *corners):
        """An outline in x and z, 3 m deep."""
        axes = f"IFCAXIS2PLACEMENT3D(#4,{self.add('IFCDIRECTION((0.,-1.,0.))')},{self.add('IFCDIRECTION((1.,0.,0.))')})"
        return self.prism(self.ring(*corners), axes=self.add(axes), height=3000.0)

    def space(self, name, *solids, kind="INTERNAL"):
        body = solids and self.add(f"IFCSHAPEREPRESENTATION(#7,'Body','SweptSolid',({','.join(solids)}))")
        shape, n = self.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))") if body else "$", len(self.lines)
        return self.add(f"IFCSPACE('{n:022}',$,'{n}',$,$,#8,{shape},'{name}',.ELEMENT.,.{kind}.,$)")

    def __str__(self):
        lines = "\n".join(self.lines)
        return f"""ISO-10303-21;\nHEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('{self.schema}'));ENDSEC;\nDATA;\n#1=IFCPROJECT('{"1" * 22}',$,'P',$,$,$,$,(#7),#3);{self.unit}
#3=IFCUNITASSIGNMENT((#2));#4=IFCCARTESIANPOINT((0.,0.,0.));#5=IFCAXIS2PLACEMENT3D(#4,$,$);#6=IFCDIRECTION((0.,0.,1.));
#7=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#5,$);#8=IFCLOCALPLACEMENT($,#5);
{lines}\nENDSEC;\nEND-ISO-10303-21;\n"""


def bedroom(scale=1, **options):
    sketch = Sketch(**options)
    space = sketch.space("Спальня", sketch.prism(sketch.box(0, 0, 4000 / scale, 3000 / scale), height=2600 / scale))
    count = sketch.add("IFCPROPERTYSINGLEVALUE('OccupancyNumber',$,IFCCOUNTMEASURE(3),$)")
    pset = sketch.add(f"IFCPROPERTYSET('{'2' * 22}',$,'Pset_SpaceOccupancyRequirements',$,({count}))")
    sketch.add(f"IFCRELDEFINESBYPROPERTIES('{'3' * 22}',$,$,$,({space}),{pset})")
    return str(sketch)


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folder/MODEL.IFC", text)
    return buffer.getvalue()


def read(content, **arguments):
    return read_ifc(Upload("model.ifc", content if isinstance(content, bytes) else str(content).encode()), arguments)


SAVES = {
    "IFC2X3 in cp1251": bedroom(schema="IFC2X3").encode("cp1251"),
    "IFC4X3 with a BOM and CRLF": bedroom(schema="IFC4X3_ADD2").replace("\n", "\r\n").encode("utf-8-sig"),
    "feet in UTF-16": bedroom(304.8, unit=FOOT).encode("utf-16"),
    "ifcZIP": zipped(bedroom()),
}


@pytest.mark.parametrize("name", SAVES)
def test_every_save_gives_the_same_room(toolbox, name):
    rooms = read(SAVES[name])["rooms"]
    audit = toolbox.call("audit_plan", {"rooms": rooms})
    assert (audit.status, audit.result["total_area_m2"], audit.result["people"]) == ("FAIL", 12, 3)
    assert (rooms[0]["name"], rooms[0].get("height_mm")) == ("Спальня", None)


def test_areas_are_those_of_the_floor(toolbox):
    sketch = Sketch()
    box, prism = sketch.box, sketch.prism
    sketch.space("Corridor", prism(box(0, 0, 9000, 3000), box(1000, 300, 1500, 800), box(5000, 300, 5500, 800)))
    sketch.space("Bedroom", prism(box(0, 0, 9000, 3000), box(1000, 300, 1500, 800), box(5000, 300, 5500, 800)))
    sketch.space("Store", prism(box(0, 0, 2000, 2000)), prism(box(3000, 0, 5000, 2000)))
    sketch.space("Attic", sketch.section((0, 0), (4000, 0), (2000, 2500)))
    sketch.space("Leaning", sketch.section((0, 0), (4000, 0), (5000, 2500), (0, 2500)))
    sketch.space("Ramp", sketch.section((0, 0), (2000, 0), (4000, 400), (4000, 3000), (0, 3000)))
    sketch.space("Overhung", sketch.section((0, 0), (4000, 0), (4000, 2400), (6000, 2400), (6000, 3000), (0, 3000)))
    center = sketch.add(f"IFCAXIS2PLACEMENT2D({sketch.add('IFCCARTESIANPOINT((0.,0.))')},$)")
    sketch.space("Round", prism(sketch.add(f"IFCCIRCLE({center},2000.)")))
    sketch.space("Balcony", kind="EXTERNAL")
    fields = read(sketch, lang="fr")
    audit = toolbox.call("audit_plan", {"rooms": fields["rooms"]})
    areas = [room["area_m2"] for room in audit.result["rooms"]]
    assert areas == pytest.approx([26.5, 26.5, 8, 12, 12, 12, 12, 4 * pi], rel=1e-3)
    values = {check["id"]: check["value"] for check in audit.result["checks"]}
    assert (values["corridor_width"], values["room_width"]) == (None, 3000)
    assert [trace.what for trace in fields["source"].skipped] == ["espaces extérieurs"]


def test_a_wrong_unit_is_asked_for():
    with pytest.raises(NeedsInput, match=r"file_options\.unit"):
        read(bedroom(10))
    assert [4000, 3000] in read(bedroom(10), file_options=PlanOptions(unit="cm"))["rooms"][0]["polygon_mm"]


UNPLACED = f"#900=IFCSPACE('{'4' * 22}',$,'9',$,$,#8,$,'Hall',.ELEMENT.,.INTERNAL.,$);\nENDSEC;\nEND"
FAULTS = {
    "cut short": bedroom()[:-200],
    "no rooms.*Revit": str(Sketch()),
    "no 3D geometry.*Hall.*Revit": bedroom().replace("ENDSEC;\nEND", UNPLACED),
    "damaged.*102": bedroom().replace("#102=", "#902="),
    "damaged.*Overwriting": bedroom().replace("#103=", "#102=IFCCARTESIANPOINT((9.,9.));#103="),
    "damaged.*POLYLINE": bedroom().replace("#101,#102", "#101,$"),
    "no 3D": bedroom().replace("(4000.000,3000.000)", "(4000.000)"),
    "can be measured": bedroom().replace("#101,#102", "#102,#101"),
    "schema": bedroom(schema="IFC9"),
    "ifcXML": "<ifcXML/>",
    "archive": zipped(bedroom())[:-30],
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_and_nothing_is_audited(cause):
    with pytest.raises(InvalidInput, match=cause):
        read(FAULTS[cause])


@pytest.mark.parametrize(
    ("module", "limit"), [(step, "MAX_ENTITIES"), (step, "MAX_UNPACKED_BYTES"), (child, "MAX_READ_S")]
)
def test_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(TooLarge):
        read(zipped(bedroom()))


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(6))
def test_damage_ends_in_a_result_or_a_refusal(toolbox, seed):
    chance, content = random.Random(seed), bytearray(bedroom().encode())
    for _ in range(chance.randint(1, 2)):
        content[chance.randrange(150, len(content) - 30)] = chance.choice(b"0123456789#$(),'.-\0")
    with suppress(CalcgateError):
        toolbox.call("audit_plan", {"rooms": read(bytes(content))["rooms"]})


def test_a_space_with_only_a_footprint_is_measured(toolbox):
    file = toolbox.add_file("a.ifc", (ROOT / "fixtures/files/space_footprint_only.ifc").read_bytes())
    assert toolbox.call("audit_plan", {"file": file}).result["total_area_m2"] == 14


@pytest.mark.parametrize("storeys", [1, 2])
def test_the_doors_and_windows_of_our_own_model_come_back(toolbox, storeys):
    design = toolbox.call("design_building", {"people": 24, "per_room": 2, "storeys": storeys})
    plan = json.loads(toolbox.artifact(design.id, "plan.json"))
    found = read_ifc(Upload("plan.ifc", toolbox.artifact(design.id, "plan.ifc")), {})

    def doors(fields):
        return sorted((sorted(door["between"]), door["width_mm"]) for door in fields["doors"] if "opening_mm" in door)

    def windows(fields):
        return sorted((own["room"], own["width_mm"], own["height_mm"]) for own in fields["windows"])

    assert (doors(found), windows(found)) == (doors(plan), windows(plan))
    audit = toolbox.call("audit_plan", {"file": toolbox.add_file("a.ifc", toolbox.artifact(design.id, "plan.ifc"))})
    assert [check["id"] for check in audit.result["checks"] if check["status"] == "FAIL"] == []
