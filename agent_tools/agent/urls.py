"""Addresses that an operator gives for a model or a webhook."""

from typing import Annotated, TypeAlias
from urllib.parse import urlsplit

from pydantic import AfterValidator


def is_web_url(text: str) -> bool:
    """
    >>> [is_web_url(text) for text in ("http://localhost:8080/v1", "localhost:8080", "http://host:port")]
    [True, False, False]
    """
    try:
        parts = urlsplit(text)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host and text.isprintable() and " " not in text


def _checked(text: str) -> str:
    if not is_web_url(text):
        raise ValueError("Give an address that starts with http:// or https://")
    return text


WebUrl: TypeAlias = Annotated[str, AfterValidator(_checked)]
