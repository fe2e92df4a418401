"""Which of a result's files a chat shows as pictures, and which it offers to download."""

from collections.abc import Sequence

from specs.envelope import ArtifactLink

PNG, _SVG = "image/png", "image/svg+xml"


def _distinct(links: Sequence[ArtifactLink]) -> list[ArtifactLink]:
    """Less each SVG that a PNG of the same name repeats."""
    repeated = {link.url.removesuffix(".png") + ".svg" for link in links if link.media_type == PNG}
    return [link for link in dict.fromkeys(links) if link.url not in repeated]


def pictures(links: Sequence[ArtifactLink]) -> list[ArtifactLink]:
    """The PNGs, and of each result the first drawing that has none."""
    first_drawings = {link.result_id: link for link in reversed(_distinct(links)) if link.media_type == _SVG}
    return [link for link in _distinct(links) if link.media_type == PNG or link in first_drawings.values()]


def downloads(links: Sequence[ArtifactLink]) -> list[ArtifactLink]:
    shown = pictures(links)
    return [link for link in _distinct(links) if link not in shown]


def as_png(link: ArtifactLink, content: bytes) -> bytes | None:
    """Models and messengers take no SVG. None for a drawing of too many sheets to read as one picture."""
    from calculators.drafting.svg import rasterised

    return content if link.media_type == PNG else rasterised(content)
