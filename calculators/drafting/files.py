"""Artifacts that render a drawing. ezdxf and matplotlib load on the first rendering, not before."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeAlias

from calculators.drafting.model import Drawing
from specs.tool import Artifact

Draw: TypeAlias = Callable[[Any], Drawing]


def dxf(name: str, draw: Draw) -> Artifact:
    return Artifact(name, "image/vnd.dxf", lambda detail: _back_end("dxf").to_dxf(draw(detail)))


def pdf(name: str, draw: Draw) -> Artifact:
    return Artifact(name, "application/pdf", lambda detail: _back_end("plot").to_pdf(draw(detail)))


def svg(name: str, draw: Draw) -> Artifact:
    return Artifact(name, "image/svg+xml", lambda detail: _back_end("svg").to_svg(draw(detail)))


def png(name: str, draw: Draw) -> Artifact:
    """For a drawing with no text."""
    return Artifact(name, "image/png", lambda detail: _back_end("svg").to_png(draw(detail)))


def _back_end(module: str) -> Any:
    return import_module(f"calculators.drafting.{module}")
