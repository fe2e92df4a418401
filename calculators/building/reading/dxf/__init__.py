"""Reads the rooms of a DXF drawing."""

from calculators.building.reading.dxf.fields import read_dxf

__all__ = ["read_dxf"]
