"""A stand-in for Telegram's Bot API on loopback. It keeps Telegram's limits, and records what the bot sends."""

import json
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from queue import Empty, Queue
from urllib.parse import parse_qsl, unquote

TOKEN = "123456:stand-in_SECRET"


def _private(chat):
    return {"id": chat, "type": "private"}


class BotApi:
    def __init__(self, url):
        self.environment = {"CALCGATE_TELEGRAM_URL": url, "CALCGATE_TELEGRAM_TOKEN": TOKEN}
        self.files, self.actions, self.toasts = {}, [], []
        self._updates, self._sent, self._ids = Queue(), Queue(), count(1)

    def deliver(self, update):
        self._updates.put(update := {"update_id": next(self._ids)} | update)
        return update

    def write(self, chat, text=None, lang="en", **more):
        sender = {"id": chat, "is_bot": False, "first_name": "A", "language_code": lang}
        message = {"message_id": next(self._ids), "date": 1, "chat": _private(chat), "from": sender, "text": text}
        return self.deliver({"message": message | more})

    def attach(self, chat, name, content, caption=None, size=None):
        self.files[name] = content
        document = {"file_id": name, "file_unique_id": name, "file_name": name, "file_size": size or len(content)}
        return self.write(chat, caption=caption, document=document)

    def press(self, sent, label):
        buttons = {each["text"]: each for row in json.loads(sent["reply_markup"])["inline_keyboard"] for each in row}
        chat = int(sent["chat_id"])
        query = {
            "id": str(next(self._ids)),
            "from": {"id": chat, "is_bot": False, "first_name": "A"},
            "chat_instance": "1",
            "data": buttons[label]["callback_data"],
            "message": {"message_id": sent["message_id"], "date": 1, "chat": _private(chat)},
        }
        return self.deliver({"callback_query": query})

    def take(self, *methods):
        """The bot's next messages, which must be of these kinds."""
        sent = [self._sent.get(timeout=90) for _ in methods]
        assert [each["method"] for each in sent] == list(methods), sent[-1].get("text")
        return sent[0] if len(sent) == 1 else sent

    def call(self, method, fields):
        match method:
            case "getMe":
                return {"id": 1, "is_bot": True, "first_name": "Bot", "username": "a_bot"}
            case "getUpdates":
                with suppress(Empty):
                    return [self._updates.get(timeout=0.2)]
                return []
            case "getFile":
                return {"file_id": fields["file_id"], "file_unique_id": "u", "file_path": fields["file_id"]}
            case "sendChatAction":
                self.actions.append(fields["action"])
            case "answerCallbackQuery":
                self.toasts.append(fields.get("text"))
            case "sendMessage" | "sendPhoto" | "sendDocument":
                rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
                assert all(len(button["callback_data"].encode()) <= 64 for row in rows for button in row)
                assert len(fields.get("text", "").encode("utf-16-le")) <= 2 * 4096
                assert fields.get("photo", ("", b"\x89PNG"))[1].startswith(b"\x89PNG")
                self._sent.put(sent := fields | {"method": method, "message_id": next(self._ids)})
                return {"message_id": sent["message_id"], "date": 1, "chat": _private(int(fields["chat_id"]))}
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200, self.server.api.files[unquote(self.path.rpartition("/")[2])])

    def do_POST(self):
        body, kind = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.headers.get("Content-Type", "")
        if kind.startswith("multipart/"):
            parts = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP).iter_parts()
            fields = {part.get_param("name", header="content-disposition"): _value(part) for part in parts}
        else:
            fields = dict(parse_qsl(body.decode()))
        bot, _, method = unquote(self.path).rpartition("/")
        if bot == f"/bot{TOKEN}":
            self._answer(200, json.dumps({"ok": True, "result": self.server.api.call(method, fields)}).encode())
        else:
            self._answer(401, b'{"ok": false, "error_code": 401, "description": "Unauthorized"}')

    def _answer(self, status, content):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def _value(part):
    content = part.get_payload(decode=True)
    return (part.get_filename(), content) if part.get_filename() else content.decode()


@contextmanager
def bot_api():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.api = BotApi(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.api
        finally:
            server.shutdown()
