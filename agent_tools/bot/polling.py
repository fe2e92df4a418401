"""Takes updates from the Bot API. Those of one chat are answered in order, and those of different chats at once."""

import asyncio
import logging
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any

from cachetools import LRUCache
from telegram import CallbackQuery, Message, Update
from telegram.constants import ChatAction, ChatType, FileSizeLimit
from telegram.error import TelegramError
from telegram.ext import AIORateLimiter, Application, TypeHandler, filters

from agent_tools.agent.registry import ProfileRegistry
from agent_tools.bot.chats import Chat
from agent_tools.bot.sending import FETCH, SAY, send_document, send_reply, send_text
from specs.contract import Lang
from specs.errors import CalcgateError, TooLarge, Unavailable
from specs.tool import Upload
from specs.vocabulary import Words
from specs.wording import say

_AFRESH, _HELP = ("/start", "/new"), "/help"
_TYPING_EVERY_S = 4
"""The sign lasts for five seconds."""
_REMEMBERED_DELIVERIES = 10_000
_TIMEOUT_S, _RETRIES = 60, 3

_log = logging.getLogger("calcgate.telegram")


class Bot:
    def __init__(self, registry: ProfileRegistry, profile: str, allowed: Collection[int], token: str) -> None:
        self._registry, self._profile, self._allowed, self._token = registry, profile, allowed, token
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._delivered: LRUCache[int, bool] = LRUCache(_REMEMBERED_DELIVERIES)

    def run(self, api_url: str) -> None:
        """Until the process is stopped. An edited message is not asked for, so it cannot count a second time."""
        application = (
            Application.builder()
            .token(self._token)
            .base_url(f"{api_url}/bot")
            .base_file_url(f"{api_url}/file/bot")
            .read_timeout(_TIMEOUT_S)
            .media_write_timeout(_TIMEOUT_S)
            .rate_limiter(AIORateLimiter(max_retries=_RETRIES))
            .concurrent_updates(True)
            .build()
        )
        application.add_handler(TypeHandler(Update, self._handle))
        application.add_error_handler(self._note)
        # Its own records quote the token, which is a part of every address.
        logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
        try:
            application.run_polling(allowed_updates=[Update.MESSAGE, Update.CALLBACK_QUERY])
        except TelegramError as error:
            raise Unavailable(f"Cannot use the Bot API at {api_url}: {self._cause(error)}") from None

    def _cause(self, error: BaseException) -> str:
        return f"{type(error).__name__}: {error}".replace(self._token, "[token]")

    async def _note(self, update: object, context: Any) -> None:
        _log.error("the bot failed", extra={"fields": {"cause": self._cause(context.error)}})

    async def _handle(self, update: Update, context: object) -> None:
        message = update.callback_query.message if update.callback_query else update.message
        if not isinstance(message, Message) or (update.message and filters.StatusUpdate.ALL.check_update(update)):
            return
        if update.message and not _is_for_us(message):
            return
        chat = Chat(self._registry, self._profile, f"telegram:{message.chat_id}")
        preferred = update.effective_user.language_code if update.effective_user else None
        if message.chat_id not in self._allowed:
            _log.warning("a chat is not allowed", extra={"fields": {"chat": message.chat_id}})
            if message.chat.type == ChatType.PRIVATE or _command(message) in _AFRESH:
                await send_text(
                    message, Words("agent", chat.lang(preferred))("bot.stranger", chat=str(message.chat_id))
                )
            return
        async with self._turns[message.chat_id]:
            if update.update_id in self._delivered:
                return
            lang = await asyncio.to_thread(chat.lang, preferred)
            try:
                async with _typing(message):
                    if update.callback_query:
                        await _on_button(update.callback_query, message, chat, lang)
                    else:
                        await _on_message(message, chat, lang)
            except CalcgateError as error:
                await send_text(message, error.text(lang))
            except Exception:
                await send_text(message, say("server.failed")(lang))
                raise
            self._delivered[update.update_id] = True


def _command(message: Message) -> str:
    return _words(message).partition(" ")[0]


def _words(message: Message) -> str:
    """Less the bot's name, by which a group addresses it."""
    return _own_name(message).sub("", message.text or message.caption or "").lstrip(" ,:").strip()


def _own_name(message: Message) -> re.Pattern[str]:
    return re.compile(rf"@{re.escape(message.get_bot().username)}\b", re.IGNORECASE)


def _is_for_us(message: Message) -> bool:
    """In a group: a mention, an answer to the bot, or a command that names no other bot."""
    text, answered = message.text or message.caption or "", message.reply_to_message
    if message.chat.type == ChatType.PRIVATE or _own_name(message).search(text):
        return True
    if text.startswith("/"):
        return "@" not in text.partition(" ")[0]
    return bool(answered and answered.from_user and answered.from_user.id == message.get_bot().id)


async def _on_message(message: Message, chat: Chat, lang: Lang) -> None:
    """One that was answered before a restart gets its first answer."""
    message_id = str(message.message_id)
    if first := await asyncio.to_thread(chat.reply_to, message_id):
        reply = first
    elif _command(message) in _AFRESH:
        reply = await asyncio.to_thread(chat.start_afresh, message_id, lang)
    elif _command(message) == _HELP or (message.text and not _words(message)):
        await send_text(message, await asyncio.to_thread(chat.greeting, lang))
        return
    elif message.text or message.document:
        text, uploads = _words(message), await _downloaded(message)
        reply = await asyncio.to_thread(chat.send, message_id, text, uploads)
    else:
        await send_text(message, Words("agent", lang)("bot.unreadable"))
        return
    await send_reply(message, chat, reply, message_id)


async def _downloaded(message: Message) -> list[Upload]:
    if not (document := message.document):
        return []
    if (document.file_size or 0) > FileSizeLimit.FILESIZE_DOWNLOAD:
        raise TooLarge(say("file.too_large", megabytes=FileSizeLimit.FILESIZE_DOWNLOAD // 10**6))
    content = await (await document.get_file()).download_as_bytearray()
    return [Upload(document.file_name or "upload", bytes(content))]


async def _on_button(query: CallbackQuery, message: Message, chat: Chat, lang: Lang) -> None:
    """A suggestion holds only while its reply is the latest, so an old "yes" agrees to nothing new."""
    action, place, asked_id = [*(query.data or "").split(" "), "", ""][:3]
    asked, own_id = await asyncio.to_thread(chat.reply_to, asked_id), f"{message.message_id}.{place}"
    links, texts = (_numbered(asked.artifacts), _numbered(asked.suggestions)) if asked else ({}, {})
    may_say = action == SAY and place in texts and await asyncio.to_thread(chat.is_latest, asked_id)
    may_fetch = action == FETCH and place in links
    with suppress(TelegramError):  # After a wait, the client no longer expects an answer.
        await query.answer(None if may_say or may_fetch else Words("agent", lang)("bot.stale"))
    if may_fetch:
        await send_document(message, chat, links[place])
    elif may_say:
        await send_reply(message, chat, await asyncio.to_thread(chat.send, own_id, texts[place]), own_id)


def _numbered(items: Collection[Any]) -> dict[str, Any]:
    return {str(at): item for at, item in enumerate(items)}


@asynccontextmanager
async def _typing(message: Message) -> AsyncIterator[None]:
    async def show() -> None:
        with suppress(TelegramError):
            await message.reply_chat_action(ChatAction.TYPING)

    async def renew() -> None:
        while True:
            await asyncio.sleep(_TYPING_EVERY_S)
            await show()

    await show()
    task = asyncio.create_task(renew())
    try:
        yield
    finally:
        task.cancel()
