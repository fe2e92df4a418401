"""A reply as Telegram messages: its text with buttons, its pictures, then its main documents."""

import asyncio
from collections.abc import Iterator
from itertools import accumulate
from pathlib import PurePath

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Message
from telegram.constants import MessageLimit

from agent_tools.bot.chats import Chat
from agent_tools.previews import as_png, downloads, pictures
from specs.agent import Reply
from specs.envelope import ArtifactLink

SAY, FETCH = "say", "fetch"
"""What a button does. Its data is this, a place in the reply's list, and the id of the message that was answered."""

_SENT_UNASKED = ("application/pdf", "application/x-chess-pgn")
_BUTTONS_A_ROW, _MOST_FILE_BUTTONS = 2, 20
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def pieces(text: str, most: int = MessageLimit.MAX_TEXT_LENGTH) -> Iterator[str]:
    """Cut at a paragraph, else a line, a sentence or a word. Telegram counts in UTF-16 units.

    >>> list(pieces("One two. Three four five", 12)), list(pieces("😀😀😀", 4))
    (['One two.', 'Three four', 'five'], ['😀😀', '😀'])
    """
    while text := text.strip():
        end = sum(units <= most for units in accumulate(1 + (ord(char) > 0xFFFF) for char in text[:most]))
        if end < len(text):
            cuts = (text.rfind(mark, end // 2, end + 1) for mark in ("\n\n", "\n", ". ", " "))
            end = next((min(cut + 1, end) for cut in cuts if cut > 0), end)
        yield text[:end].strip()
        text = text[end:]


def _buttons(reply: Reply, message_id: str) -> InlineKeyboardMarkup | None:
    def button(label: str, action: str, at: int) -> InlineKeyboardButton:
        return InlineKeyboardButton(label, callback_data=f"{action} {at} {message_id}")

    further = [link for link in downloads(reply.artifacts) if link.media_type not in _SENT_UNASKED]
    files = [button(link.name, FETCH, reply.artifacts.index(link)) for link in further[:_MOST_FILE_BUTTONS]]
    rows = [[button(text, SAY, at) for at, text in enumerate(reply.suggestions)]] if reply.suggestions else []
    rows += [files[at : at + _BUTTONS_A_ROW] for at in range(0, len(files), _BUTTONS_A_ROW)]
    return InlineKeyboardMarkup(rows) if rows else None


async def send_text(to: Message, text: str, buttons: InlineKeyboardMarkup | None = None) -> None:
    """With no parse mode, so that a name with `*` or `<` in it stays as it is."""
    parts = list(pieces(text))
    for number, part in enumerate(parts, 1):
        await to.reply_text(
            part, reply_markup=buttons if number == len(parts) else None, link_preview_options=_NO_PREVIEW
        )


async def send_document(to: Message, chat: Chat, link: ArtifactLink) -> None:
    await to.reply_document(await asyncio.to_thread(chat.artifact, link), filename=link.name)


async def send_reply(to: Message, chat: Chat, reply: Reply, message_id: str) -> None:
    """The text goes first, so that a picture that fails cannot lose it."""
    await send_text(to, reply.full_text, _buttons(reply, message_id))
    for link in pictures(reply.artifacts):
        if png := await asyncio.to_thread(as_png, link, await asyncio.to_thread(chat.artifact, link)):
            await to.reply_photo(png, filename=f"{PurePath(link.name).stem}.png")
    for link in downloads(reply.artifacts):
        if link.media_type in _SENT_UNASKED:
            await send_document(to, chat, link)
