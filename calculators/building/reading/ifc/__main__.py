"""The child process: `MODEL ANSWER UNIT_MM`. The answer goes to a file, as IfcOpenShell may print."""

import sys
from pathlib import Path

from calculators.building.reading.ifc.child import MAX_MEMORY_BYTES, MAX_READ_S
from calculators.building.reading.ifc.records import Contents, Refusal
from specs.errors import CalcgateError
from specs.extras import needs_extra
from specs.wording import say


def main(model: str, answer: str, unit_mm: str) -> None:
    if sys.platform == "linux":
        import resource

        # The limit on time also ends a child whose parent was killed.
        wanted = {resource.RLIMIT_DATA: MAX_MEMORY_BYTES, resource.RLIMIT_CPU: 2 * MAX_READ_S, resource.RLIMIT_CORE: 0}
        for kind, most in wanted.items():
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))
    try:
        from calculators.building.reading.ifc.extraction import extract

        contents = extract(Path(model), float(unit_mm) or None)
    except ImportError as error:
        message = f"IfcOpenShell 0.9 or newer does not load ({error}). {needs_extra('IFC', 'ifc')}"
        contents = Contents(problem=Refusal(code="unavailable", message=message, text=say("ifc.not_installed")))
    except CalcgateError as error:
        refusal = Refusal(code=error.code, message=error.message, text=error.wording, field=error.field)
        contents = Contents(problem=refusal)
    Path(answer).write_text(contents.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
