"""What the writer and the reader of IFC share. It loads without IfcOpenShell, which is an extra."""

from importlib.util import find_spec

from specs.errors import Unavailable
from specs.extras import needs_extra
from specs.wording import say

OWN_PROPERTIES = "Calcgate_Room"
"""A property set with a room's `Kind`, which holds while the room is still called `KindOf`."""


def require_ifcopenshell() -> None:
    if find_spec("ifcopenshell") is None:
        raise Unavailable(needs_extra("IFC", "ifc"), text=say("ifc.not_installed"))
