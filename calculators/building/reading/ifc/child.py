"""Opens a model in a child process, since a damaged one can crash or hang IfcOpenShell."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from calculators.building.reading.ifc.records import Contents
from specs.errors import InvalidInput, NeedsInput, TooLarge, Unavailable
from specs.wording import say

MAX_READ_S = 90
MAX_MEMORY_BYTES = 4_000_000_000

_ERRORS = {error.code: error for error in (InvalidInput, NeedsInput, TooLarge, Unavailable)}


def contents_of(step: bytes, unit_mm: float | None) -> Contents:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        with TemporaryDirectory(prefix="calcgate-") as folder:
            model, answer = Path(folder, "model.ifc"), Path(folder, "answer.json")
            model.write_bytes(step)
            subprocess.run(
                [sys.executable, "-P", "-m", __name__.rpartition(".")[0], model, answer, str(unit_mm or 0)],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=MAX_READ_S,
                check=True,
            )
            contents = Contents.model_validate_json(answer.read_bytes())
    except subprocess.TimeoutExpired:
        raise TooLarge(say("ifc.slow", seconds=MAX_READ_S), "file") from None
    except subprocess.CalledProcessError:
        raise InvalidInput(say("ifc.schema", advice=say("ifc.export_again")), "file") from None
    except OSError as error:
        raise Unavailable(f"The reader of IFC cannot start: {error.strerror}.", text=say("ifc.no_reader")) from None
    if problem := contents.problem:
        raise _ERRORS[problem.code](problem.message, problem.field, text=problem.text)
    return contents
