"""Telegram, by long polling. It keeps each update until a later poll confirms it, so there is no history to fetch."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, MessageEntity, Update, error
from telegram.constants import ChatAction, ChatType, FileSizeLimit, MessageLimit
from telegram.request import HTTPXRequest

from agent.providers.http import is_local
from board.errors import Problem
from board.translatable import Text, texts
from hermes_desktop.gateways.base import Adapter, Button, Credentials, Incoming, Listener, RateLimited, Refused

POLL_SECONDS = 25
TOKEN = re.compile(r"\d{1,20}(?::|%3[Aa])[\w-]{20,}", re.ASCII)
MENTION = re.compile(r"\B@\w+", re.ASCII)
WRONG_TOKEN = texts("Telegram does not know this token", "copy it again from @BotFather")
CONFLICT = texts("Another program or a webhook takes this bot's messages", "stop it, or make a new bot")


def _hide_tokens(record: logging.LogRecord) -> bool:
    record.msg, record.args = TOKEN.sub("TOKEN", record.getMessage()), ()
    return True


# The token is part of every address, and these log addresses, or error pages that may quote them.
for _logger in ("httpx", "telegram.Bot", "telegram.request.BaseRequest"):
    logging.getLogger(_logger).addFilter(_hide_tokens)


@contextmanager
def _explained(*hopeless: type[error.TelegramError]) -> Iterator[None]:
    """The library's errors as ours, cut off from their causes, which may quote the token."""
    try:
        yield
    except error.RetryAfter as limit:
        wait: float | timedelta = limit.retry_after
        raise RateLimited(wait.total_seconds() if isinstance(wait, timedelta) else wait) from None
    except error.TelegramError as failure:
        kind = Refused if isinstance(failure, hopeless) else Problem
        if isinstance(failure, error.InvalidToken):
            raise kind(*WRONG_TOKEN) from None
        if isinstance(failure, error.Conflict):
            raise kind(*CONFLICT) from None
        raise kind(Text("A request to Telegram failed: {why}", why=TOKEN.sub("TOKEN", failure.message))) from None


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _unmentioned(text: str) -> list[MessageEntity]:
    """Telegram finds mentions even in plain text, but not in what is marked as code."""
    found = list(MENTION.finditer(text))
    if len(found) > MessageLimit.MESSAGE_ENTITIES:
        return [MessageEntity(MessageEntity.PRE, 0, _units(text))]
    return [MessageEntity(MessageEntity.CODE, _units(text[: name.start()]), len(name[0])) for name in found]


class Telegram:
    largest_file = int(FileSizeLimit.FILESIZE_UPLOAD)
    _bot: Bot  # From `listen` on.

    def __init__(self, access: Credentials) -> None:
        self._token = access.keys["TELEGRAM_BOT_TOKEN"].strip()
        self._url = access.base_url.rstrip("/")

    async def listen(self, listener: Listener) -> None:
        if not TOKEN.fullmatch(self._token):
            raise Refused(*WRONG_TOKEN)
        options: dict[str, Any] = {f"{phase}_timeout": 20 for phase in ("connect", "read", "write", "pool")}
        options.update(connection_pool_size=16, httpx_kwargs={"trust_env": not is_local(self._url)})
        web = await asyncio.to_thread(HTTPXRequest, **options)  # Loading the certificates is slow.
        try:
            self._bot = Bot(self._token, f"{self._url}/bot", request=web, get_updates_request=web)
            with _explained(error.InvalidToken):
                listener.connected((await self._bot.get_me()).name)
                await self._poll(listener)
        finally:
            await web.shutdown()

    async def _poll(self, listener: Listener) -> None:
        offset, wanted = None, [Update.MESSAGE, Update.CALLBACK_QUERY]
        while True:
            updates = await self._bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=wanted)
            for update in updates:
                if incoming := self._read(update):
                    await listener.receive(incoming)
                if update.callback_query:
                    with suppress(error.TelegramError):  # It only stops the button's spinner, and fails if late.
                        await update.callback_query.answer()
            # An offset is used once: after a quiet week the numbers start anew, perhaps below it.
            offset = updates[-1].update_id + 1 if updates else None

    def _read(self, update: Update) -> Incoming | None:
        user, chat = update.effective_user, update.effective_chat
        if not user or user.is_bot or not chat or chat.type != ChatType.PRIVATE:
            return None
        who = (str(user.id), user.username or user.full_name, str(chat.id))
        if (press := update.callback_query) and press.data:
            return Incoming(f"press:{press.id}", *who, button=press.data)
        message = update.message
        if not message or not (message.text or message.effective_attachment):
            return None
        reply_to = self._ref(chat.id, message.reply_to_message.id) if message.reply_to_message else None
        text, has_files = message.text or message.caption or "", bool(message.effective_attachment)
        return Incoming(self._ref(chat.id, message.id), *who, text, reply_to, has_files=has_files)

    def _ref(self, chat: int, message: int) -> str:
        """Messages are numbered within a chat, and a person's chat has the same id with every bot."""
        return f"{self._bot.id}:{chat}:{message}"

    def fits(self, text: str) -> bool:
        return _units(text) <= MessageLimit.MAX_TEXT_LENGTH

    async def send(self, chat: str, text: str, buttons: Sequence[Button]) -> str:
        text = _encodable(text)
        keys = [InlineKeyboardButton(_encodable(label), callback_data=data) for label, data in buttons]
        markup, preview = InlineKeyboardMarkup.from_column(keys) if keys else None, LinkPreviewOptions(is_disabled=True)
        with _explained(error.BadRequest, error.Forbidden):
            message = await self._bot.send_message(
                chat, text, entities=_unmentioned(text), link_preview_options=preview, reply_markup=markup
            )
        return self._ref(message.chat_id, message.id)

    async def send_file(self, chat: str, name: str, data: bytes) -> None:
        if len(data) > self.largest_file:
            raise Refused("Telegram takes files of up to 50 MB", "open this one in the app")
        with _explained(error.BadRequest, error.Forbidden):
            await self._bot.send_document(
                chat, data, filename=_encodable(name), disable_content_type_detection=True, read_timeout=120
            )

    async def show_typing(self, chat: str) -> None:
        with _explained(error.BadRequest, error.Forbidden):
            await self._bot.send_chat_action(chat, ChatAction.TYPING)


adapter: Callable[[Credentials], Adapter] = Telegram
