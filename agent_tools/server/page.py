"""The web workbench: static files, its words and forms, and the chess pieces. All data is from public routes."""

from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from agent_tools.schemas import plain_schema
from agent_tools.server.page_forms import form_of
from agent_tools.toolbox import Toolbox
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
_WITH_FORMS = ("design_building", "audit_plan", "design_substation")
_BORROWED = {"building": ("check.",), "substation": ("check.",), "common": ("unit.", "evidence.", "sheet.")}


@cache
def _assets() -> dict[str, bytes]:
    import chess.svg

    own = {file.name: file.read_bytes() for file in files(__package__).joinpath("web").iterdir() if file.is_file()}
    pieces = [chess.Piece(kind, color) for kind in chess.PIECE_TYPES for color in chess.COLORS]
    return own | {
        f"{'bw'[piece.color]}{piece.symbol().lower()}.svg": chess.svg.piece(piece).encode() for piece in pieces
    }


def page_routes(toolbox: Toolbox) -> APIRouter:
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
        own = {key: entry[lang] for key, entry in {**borrowed, **entries("web")}.items()}
        letters = zip("KQRBN", LANGUAGES[lang].piece_letters, strict=True)
        return JSONResponse(own | {f"letter.{piece}": letter for piece, letter in letters}, headers=_HEADERS)

    @router.get("/web/forms/{lang}")
    def forms(lang: Lang) -> Response:
        described = {}
        for tool in map(toolbox.tool, _WITH_FORMS):
            request: type[BaseModel] = tool.request
            described[tool.name] = form_of(tool.name, plain_schema(request), lang)
            if tool.file_options:
                described[tool.name]["options"] = form_of("file_options", plain_schema(tool.file_options), lang)
        return JSONResponse(described, headers=_HEADERS)

    @router.get("/web/{name}")
    def asset(name: str) -> Response:
        if name not in _assets():
            raise NotFound(f"The page has no file {quoted(name)}.", text=say("server.no_route"))
        return Response(_assets()[name], media_type=_TYPES.get(name.rpartition(".")[2]), headers=_HEADERS)

    return router
