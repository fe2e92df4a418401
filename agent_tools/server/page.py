"""The web workbench: static files, its words, and the chess pieces. Its data comes from the public routes alone."""

from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from specs.errors import NotFound, quoted
from specs.languages import LANGUAGES, Lang
from specs.vocabulary import entries
from specs.wording import say

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_BORROWED = {"building": ("check.",), "substation": ("check.",), "common": ("unit.", "evidence.", "sheet.")}


@cache
def _assets() -> dict[str, bytes]:
    import chess.svg

    own = {file.name: file.read_bytes() for file in files(__package__).joinpath("web").iterdir() if file.is_file()}
    pieces = [chess.Piece(kind, color) for kind in chess.PIECE_TYPES for color in chess.COLORS]
    return own | {
        f"{'bw'[piece.color]}{piece.symbol().lower()}.svg": chess.svg.piece(piece).encode() for piece in pieces
    }


def page_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    def page() -> Response:
        return asset("index.html")

    @router.get("/web/languages")
    def languages() -> Response:
        return JSONResponse({lang: language.name for lang, language in LANGUAGES.items()}, headers=_HEADERS)

    @router.get("/web/words/{lang}")
    def words(lang: Lang) -> Response:
        borrowed = {
            key: entry
            for book, groups in _BORROWED.items()
            for key, entry in entries(book).items()
            if key.startswith(groups)
        }
        return JSONResponse(
            {key: entry[lang] for key, entry in {**borrowed, **entries("web")}.items()}, headers=_HEADERS
        )

    @router.get("/web/{name}")
    def asset(name: str) -> Response:
        if name not in _assets():
            raise NotFound(f"The page has no file {quoted(name)}.", text=say("server.no_route"))
        return Response(_assets()[name], media_type=_TYPES.get(name.rpartition(".")[2]), headers=_HEADERS)

    return router
