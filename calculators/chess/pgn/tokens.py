"""The tokens of PGN. Every character but a separator belongs to one, so nothing is skipped unseen."""

import re
from collections.abc import Iterator, Mapping

TOKEN = re.compile(
    r"""
      (?P<comment> \{ [^}]* \}? )
    | (?P<remark> ; [^\r\n]* | (?<![^\r\n\ufeff]) % [^\r\n]* )
    | (?P<tag> \[ [ \t]* (?P<name> \w[\w-]*+ ) [ \t]* "
        (?P<value> (?: [^"\\\r\n] | \\. )*+ | [^\r\n]{0,255}? )   # programs forget to escape quotes
        " [ \t]* \] )
    | (?P<empty_tag> \[ [ \t]* [A-Z][A-Za-z]{2,}+ [ \t]* \] )
    | (?P<broken_tag> \[ \w++ [ \t]* " [^\r\n]* )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<result> (?: 1 \ ?[-–—:]\ ? 0 | 0 \ ?[-–—:]\ ? 1 | (?: 1/2 | ½ ) (?: \ ?[-–—:]\ ? (?: 1/2 | ½ ) )? ) (?![\w-])
        | \* )
    | (?P<number> (?P<count> [1-9][0-9]{0,3} ) (?![\d/-]) (?P<dots> (?: [ \t]* [.…] )* ) )
    | (?P<glyph> \$ \d+ | [.…]+ | e\.\ ?p\.? | ep\b )
    | (?P<word> (?: (?<=[18]) \( [^\W\d] \) | [^\s{}();$,*\[\ufeff\x1a] )++ )
    | (?P<junk> \[ [^\r\n{}()\[\]]* \]? | [^\s,\ufeff\x1a] )
    """,
    re.VERBOSE,
)
SQUARE = re.compile(r"[a-hасе][1-8]")
_ESCAPE = re.compile(r"""\\(["\\])""")


def tokens(text: str) -> Iterator[re.Match[str]]:
    """A token's kind is its `lastgroup`."""
    return TOKEN.finditer(text)


def headers_of(text: str) -> Mapping[str, str]:
    """The tags of a game. Its moves are not looked at.

    >>> headers_of('[White "Réti"] [Black "?"] 1. Nf3 *')
    {'White': 'Réti', 'Black': '?'}
    """
    headers = {}
    for token in tokens(text):
        if token.lastgroup == "tag":
            headers[token["name"]] = _ESCAPE.sub(r"\1", token["value"])
        elif token.lastgroup not in ("comment", "remark", "empty_tag"):
            break
    return headers
