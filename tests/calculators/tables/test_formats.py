import io
import zipfile

import pytest

from calculators.tables.formats import MAX_PARTS, format_of
from specs.errors import InvalidInput


def zipped(*names):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "")
    return saved.getvalue()


def test_drawings_and_models_are_told_in_any_encoding():
    dxf = "999\r\nплан\r\n  0\r\nSECTION\r\n"
    assert {format_of(dxf.encode(encoding)) for encoding in ("cp1251", "utf-8-sig", "utf-16")} == {"dxf"}
    assert (format_of(b"AutoCAD Binary DXF\r\n\x1a\0"), format_of(zipped("house.IFC"))) == ("dxf", "ifc")


def test_other_files_are_told_what_to_export():
    advice = {
        b"AC1032\0\0\0": "as DXF",
        b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"): "as docx",
        b"{\\rtf1": "as docx",
        b"\x89PNG\r\n": "picture",
        zipped("content.xml"): "as ods",
        zipped("a.csv"): "Unpack",
        zipped("xl/workbook.xml")[:-9]: "damaged",
        zipped(*map(str, range(MAX_PARTS + 1))): "parts",
    }
    for content, message in advice.items():
        with pytest.raises(InvalidInput, match=message):
            format_of(content)
