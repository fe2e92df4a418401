"""The calculation on A4 sheets: every formula with its numbers."""

from calculators.drafting.frame import framed
from calculators.drafting.model import A4, FAILED, LETTERING_MM, NOTES, Drawing
from calculators.drafting.pages import Pages
from specs.checks import Status, overall
from specs.substation import SubstationDetail
from specs.vocabulary import Words


def report(detail: SubstationDetail) -> Drawing:
    words, design = Words("substation", detail.request.lang), detail.design
    subject, status = words("draw.substation", designation=design.designation), overall(design.checks)
    pages = Pages(words("draw.report"), A4)
    pages.heading(subject)
    pages.text(words(f"verdict.{status}"), LETTERING_MM, FAILED if status is Status.FAIL else NOTES)
    pages.text(words("draw.symbols"))
    pages.heading(words("draw.working"))
    pages.table(
        (52, 128), words("draw.working_columns").split("|"), [(step.what, step.formula) for step in detail.working]
    )
    pages.checks(design, words)
    return framed(pages.sheets, subject, detail.request.title, words)
