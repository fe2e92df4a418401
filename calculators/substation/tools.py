"""Declarations of the substation tools."""

from calculators.drafting import files
from calculators.substation.facts import facts
from calculators.substation.fixes import fixes
from calculators.substation.narration import narrate, narrate_faults
from calculators.substation.outcome import design_substation
from calculators.substation.papers.curves import curves
from calculators.substation.papers.diagram import diagram
from calculators.substation.papers.equipment import equipment
from calculators.substation.papers.order_sheet import order_sheet
from calculators.substation.papers.report import report
from calculators.substation.reading.uploads import read_upload
from calculators.substation.short_circuit import calculate_faults
from calculators.substation.stated_loads import PHRASES
from calculators.substation.statements import of_faults, of_substation
from calculators.tables.workbook import workbook
from specs.faults import Faults, FaultsRequest
from specs.files import LoadListOptions
from specs.substation import Substation, SubstationDetail, SubstationRequest
from specs.tool import Tool

DESIGN_SUBSTATION = Tool(
    name="design_substation",
    description="Size or verify a 6-10/0.4 kV package substation (KTP, 2KTP). Ratings left out are chosen.",
    request=SubstationRequest,
    result=Substation,
    detail=SubstationDetail,
    engineering=True,
    calculate=design_substation,
    fixes=fixes,
    facts=facts,
    narrate=narrate,
    statements=of_substation,
    phrases=PHRASES,
    read_file=read_upload,
    file_options=LoadListOptions,
    artifacts=(
        files.dxf("diagram.dxf", diagram),
        files.pdf("diagram.pdf", diagram),
        files.svg("diagram.svg", diagram),
        files.pdf("report.pdf", report),
        workbook("equipment.xlsx", equipment),
        files.svg("curves.svg", curves),
        workbook("order_sheet.xlsx", order_sheet),
    ),
)

CALCULATE_FAULTS = Tool(
    name="calculate_faults",
    description="Short-circuit currents at a transformer's low-voltage bus and at the end of a cable.",
    request=FaultsRequest,
    result=Faults,
    engineering=True,
    calculate=calculate_faults,
    narrate=narrate_faults,
    statements=of_faults,
)
