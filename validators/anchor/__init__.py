"""The anchor: reads the customer's words into a spec, and holds a call's arguments to it."""

from validators.anchor.briefs import brief_of, is_plain_yes
from validators.anchor.holding import hold
from validators.anchor.stated import Stated

__all__ = ["Stated", "brief_of", "hold", "is_plain_yes"]
