"""A table, saved in the ways that people save it."""

import csv
import io
import random
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt
from odf import opendocument, style, table
from odf.text import P


def as_csv(rows, separator=";", encoding="utf-8", ending="\r\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_xls(rows, struck=()):
    book = xlwt.Workbook()
    sheet, styles = book.add_sheet("Loads"), (xlwt.easyxf(), xlwt.easyxf("font: struck_out on"))
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            sheet.write(down, across, value, styles[down + 1 in struck])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_ods(rows, struck=()):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Loads")
    crossed = style.Style(name="crossed", family="table-cell")
    crossed.addElement(style.TextProperties(textlinethroughstyle="solid"))
    book.automaticstyles.addElement(crossed)
    for number, values in enumerate(rows, 1):
        sheet.addElement(row := table.TableRow())
        for value in values:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            row.addElement(cell := table.TableCell(**kind, **({"stylename": crossed} if number in struck else {})))
            cell.addElement(P(text=str(value)))
    sheet.addElement(table.TableRow(numberrowsrepeated=1_000_000))
    book.spreadsheet.addElement(sheet)
    book.write(saved := io.BytesIO())
    return saved.getvalue()


def as_docx(*tables):
    """A cell is its text, or its text and its properties. Text in place of a table is a paragraph."""

    def cell(own):
        text, properties = own if isinstance(own, tuple) else (own, "")
        return f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p></w:tc>"

    body = "".join(
        f"<w:p><w:r><w:t>{escape(rows)}</w:t></w:r></w:p>"
        if isinstance(rows, str)
        else "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"
        for rows in tables
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
    return saved.getvalue()


def as_pdf(*pages, ruled):
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    with rc_context({"pdf.fonttype": 42}), PdfPages(saved := io.BytesIO()) as document:
        for number, rows in enumerate(pages, 1):
            figure = Figure((11, 8))
            figure.text(0.05, 0.95, "Объект 12, корпус 3")
            figure.text(0.45, 0.03, str(number))
            for down, row in enumerate(rows):
                for across, text in enumerate(row):
                    left, low = 0.05 + 0.18 * across, 0.85 - 0.04 * down
                    figure.text(left + 0.005, low + 0.012, text, size=9)
                    if ruled:
                        figure.add_artist(Rectangle((left, low), 0.18, 0.04, fill=False))
            document.savefig(figure)
    return saved.getvalue()


def _each(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def _typed(cell):
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return cell or None


WAYS = {
    **{
        encoding: lambda rows, encoding=encoding: as_csv(rows, encoding=encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1251", "cp866", "koi8-r")
    },
    **{f"by {sign!r}": lambda rows, sign=sign: as_csv(rows, sign) for sign in ",\t|"},
    "CR": lambda rows: as_csv(rows, ending="\r"),
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "sep line": lambda rows: b"sep=:\r\n" + as_csv(rows, ":"),
    "upper": lambda rows: as_csv(_each(rows, str.upper)),
    "lower": lambda rows: as_csv(_each(rows, str.lower)),
    "padded": lambda rows: as_csv(_each(rows, " {}\xa0".format)),
    "look-alikes": lambda rows: as_csv(
        [[cell.translate(str.maketrans("РКсоае", "PKcoae")) for cell in rows[0]], *rows[1:]]
    ),
    "points": lambda rows: as_csv([rows[0], *_each(rows[1:], lambda cell: cell.replace(",", "."))], ","),
    "titles": lambda rows: as_csv([["Нагрузки, кВт, и площадь"], ["Год", "2025"], [], *rows, [], ["Составил", "Ли"]]),
    "column numbers": lambda rows: as_csv([rows[0], range(1, len(rows[0]) + 1), *rows[1:]]),
    "shifted": lambda rows: as_csv([["", *row, ""] for row in rows]),
    "reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "header again": lambda rows: as_csv([*rows[:2], [], rows[0], *rows[2:]]),
    "spaces": lambda rows: "\n".join("".join(cell.ljust(24) for cell in row) for row in rows).encode(),
    "xlsx": lambda rows: as_xlsx([["Титул"]], _each(rows, _typed)),
    "xlsx of text": as_xlsx,
    "docx": as_docx,
    "docx in two": lambda rows: as_docx(rows[:2], rows[2:]),
    "ruled pdf": lambda rows: as_pdf(rows[:-2], rows[-2:], ruled=True),
    "ruled pdf, header again": lambda rows: as_pdf(rows[:2], [rows[0], *rows[2:]], ruled=True),
    "unruled pdf": lambda rows: as_pdf(rows[:3], [rows[0], *rows[3:]], ruled=False),
}


def spoiled(rows, times):
    """The table with cells and bytes changed by seeded chance."""
    chance = random.Random(1)
    junk = ["", "0", "-1", "1e99", "1,200", '"', "=A1", "nan", "2x3", "Итого", "Резерв", "5 %", "²", "9" * 400, "a\nb"]
    junk += [cell for row in rows for cell in row]
    for _ in range(times):
        own = _each(rows, lambda cell: chance.choice(junk) if chance.random() < 0.12 else cell)
        content = bytearray(chance.choice([as_csv] * 6 + [as_docx, as_xlsx])(own))
        for _ in range(chance.choice((0, 0, 1, 5))):
            content[chance.randrange(len(content))] = chance.randrange(256)
        yield bytes(content)
