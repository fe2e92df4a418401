"""A maker's catalogue, the price and the quantities."""

import base64
import io
from decimal import Decimal

import openpyxl
import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from calculators.building.reading.catalogue import read_catalogue
from specs import InvalidInput
from specs.tool import Upload
from tests.drawings import pdf_pages
from tests.samples import ROOT

TOOL = "design_building"
EXAMPLE = (ROOT / "fixtures/catalogue/example.yaml").read_bytes()
BRIEF = {"people": 12, "delivery_km": 350}


def read(content, name="maker.yaml"):
    return read_catalogue(Upload(name, content), {})["catalogue"]


def cents(amount):
    return amount.quantize(Decimal("0.01"), "ROUND_HALF_UP")


def priced(toolbox, brief=BRIEF, **changes):
    return toolbox.call(TOOL, brief | {"catalogue": read(EXAMPLE) | changes})


def as_workbook(catalogue):
    book = openpyxl.Workbook()
    general = {name: value for name, value in catalogue.items() if not isinstance(value, list)}
    for name, records in ({"general": [general]} | catalogue).items():
        if isinstance(records, list):
            sheet, columns = book.create_sheet(name), list(dict.fromkeys(key for each in records for key in each))
            for row in (columns, *([each.get(key) for key in columns] for each in records)):
                sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_the_price_is_the_workbooks_lines_in_exact_decimals(toolbox):
    envelope = priced(toolbox)
    sheet = openpyxl.load_workbook(io.BytesIO(toolbox.artifact(envelope.id, "quantities.xlsx")))["Price"]
    lines = [row[2:] for row in list(sheet.values)[1:] if row[3] is not None]
    net = sum(cents(Decimal(str(amount)) * Decimal(str(rate))) for amount, rate, _ in lines)
    total, price = net + cents(net * Decimal("0.22")), envelope.result["price"]
    assert (price["net"], price["total"], price["per_bed"]) == (float(net), float(total), float(cents(total / 12)))
    assert price["unpriced"] == []
    assert all(row[4].startswith("=") for row in list(sheet.values)[1:])


def test_the_offer_has_the_total_the_terms_and_the_logo(toolbox):
    Image.new("RGB", (60, 20), "navy").save(logo := io.BytesIO(), "PNG")
    envelope = priced(toolbox, logo=base64.b64encode(logo.getvalue()).decode())
    text = " ".join(pdf_pages(content := toolbox.artifact(envelope.id, "offer.pdf")))
    assert f"{envelope.result['price']['total']:,.2f}" in text
    assert "These prices are made up" in text
    assert len(PdfReader(io.BytesIO(content)).pages[0].images) == 1


def test_with_no_prices_there_is_no_offer(toolbox):
    template = read((ROOT / "docs/catalogue_template.yaml").read_bytes())
    for envelope in (toolbox.call(TOOL, BRIEF), toolbox.call(TOOL, BRIEF | {"catalogue": template})):
        assert envelope.status == "PASS"
        assert envelope.result.get("price") is None
        assert "offer.pdf" not in [link.name for link in envelope.artifacts]


def test_what_has_no_price_is_named(toolbox):
    prices = [each for each in read(EXAMPLE)["prices"] if each["item"] != "porch"]
    envelope = priced(toolbox, {"people": 12}, prices=prices)
    porch, delivery = envelope.result["price"]["unpriced"]
    assert ("porch" in porch.lower(), "deliver" in delivery.lower()) == (True, True)
    assert porch in envelope.text


def test_the_search_takes_the_cheapest_and_the_runners_up_show_their_prices(toolbox):
    narrow, wide = read(EXAMPLE)["blocks"]
    for dear, width_mm in (([narrow | {"price": 900_000}, wide], 3000), ([narrow, wide | {"price": 900_000}], 2400)):
        envelope = priced(toolbox, blocks=dear)
        totals = [each["price"]["total"] for each in (envelope.result, *envelope.result["alternatives"])]
        assert (len(totals), totals) == (3, sorted(totals))
        assert str(width_mm) in " ".join(pdf_pages(toolbox.artifact(envelope.id, "offer.pdf")))


def test_a_workbook_and_other_encodings_give_the_same_building(toolbox):
    text = EXAMPLE.decode()
    saved = [text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), as_workbook(read(EXAMPLE))]
    assert {toolbox.call(TOOL, BRIEF | {"catalogue": read(each)}).id for each in saved} == {priced(toolbox).id}


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"name,area\nBedroom,12\n", "no catalogue"),
        (b"blocks:\n  - {length_mm: 6000\n", "line"),
        (yaml.dump(yaml.safe_load(EXAMPLE) | {"currency": None}).encode(), "currency"),
        (yaml.dump(yaml.safe_load(EXAMPLE) | {"logo": "bm8gcGljdHVyZQ=="}).encode(), "logo"),
        (EXAMPLE.replace(b"  bed:", b"  bedd:"), "bedd"),
    ],
    ids=["table", "syntax", "currency", "logo", "item"],
)
def test_a_bad_catalogue_names_its_fault(toolbox, content, says):
    with pytest.raises(InvalidInput, match=says):
        toolbox.call(TOOL, BRIEF | {"catalogue": read(content)})


def test_a_second_row_of_single_values_is_refused():
    book = openpyxl.load_workbook(io.BytesIO(as_workbook(read(EXAMPLE))))
    book["general"].append(["Another maker"])
    book.save(stream := io.BytesIO())
    with pytest.raises(InvalidInput, match="one row"):
        read(stream.getvalue())
