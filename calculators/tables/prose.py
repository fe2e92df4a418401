"""The running text of a user's file, a line for each line or paragraph."""

import io
import zipfile

from calculators.tables.formats import format_of
from calculators.tables.text import decoded
from specs.errors import InvalidInput, TooLarge
from specs.wording import say

_MOST_PAGES = 300


def prose_of(content: bytes) -> str:
    kind = format_of(content) if content.startswith((b"PK", b"%PDF")) else "text"
    try:
        return _docx(content) if kind == "docx" else _pdf(content) if kind == "pdf" else decoded(content)
    except InvalidInput:
        raise
    except Exception as error:  # The parsers raise all kinds on a damaged file.
        raise InvalidInput(f"The {kind} file is damaged.", text=say("file.damaged")) from error


def _docx(content: bytes) -> str:
    from defusedxml.ElementTree import fromstring

    body = fromstring(zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml"))
    return "\n".join("".join(run.text or "" for run in part.iterfind(".//{*}t")) for part in body.iterfind(".//{*}p"))


def _pdf(content: bytes) -> str:
    import pdfplumber

    with pdfplumber.open(io.BytesIO(content)) as document:
        if len(document.pages) > _MOST_PAGES:
            raise TooLarge(say("file.pages", most=_MOST_PAGES))
        return "\n".join(page.extract_text() for page in document.pages)
