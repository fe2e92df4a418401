"""The anchor: holds a call's arguments to the customer's spec, from the ownership of fields alone."""

from validators.anchor.holding import hold

__all__ = ["hold"]
