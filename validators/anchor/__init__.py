"""The anchor: reads the customer's words into a spec, and holds a call's arguments to it."""

from validators.anchor.briefs import brief_of
from validators.anchor.holding import hold

__all__ = ["brief_of", "hold"]
