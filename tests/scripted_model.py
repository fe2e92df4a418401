"""A model on loopback that follows a script, in the Chat Completions, Responses and Anthropic APIs.

A step is a text, a `(tool, arguments)` tuple, a list of such tuples (parallel calls), an HTTP status, a dict
(a raw body), a `Raw` response, or a callable that takes the request's body and returns a step.
"""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit

KEY = "sk-scripted-secret"
INPUT_TOKENS, OUTPUT_TOKENS = 10, 5


@dataclass(frozen=True)
class Raw:
    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class ScriptedModel:
    def __init__(self, url):
        self.url = url
        self.environment = {"CALCGATE_MODEL": "scripted", "CALCGATE_MODEL_URL": url, "CALCGATE_MODEL_KEY": KEY}
        self._lock = threading.Lock()
        self._ids = count(1)
        self.play("Hello.")

    def play(self, *steps):
        """Start afresh. The last step repeats."""
        with self._lock:
            self._steps, self.requests, self.headers = steps, [], []

    def respond(self, path, headers, body):
        with self._lock:
            step = self._steps[min(len(self.requests), len(self._steps) - 1)]
            self.requests.append(body)
            self.headers.append(headers)
        while callable(step):
            step = step(body)
        if isinstance(step, Raw):
            return step
        if isinstance(step, int):
            return Raw(json.dumps({"error": {"message": f"scripted {step}"}}), step, {"Retry-After": "0"})
        if isinstance(step, dict):
            return Raw(json.dumps(step))
        text = step if isinstance(step, str) else None
        pairs = [] if isinstance(step, str) else [step] if isinstance(step, tuple) else step
        calls = [(f"call_{next(self._ids)}", name, arguments) for name, arguments in pairs]
        return Raw(json.dumps(_APIS[path](text, calls)))


def _openai(text, calls):
    message = {"role": "assistant", "content": text}
    for call_id, name, arguments in calls:
        function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
        message.setdefault("tool_calls", []).append({"id": call_id, "type": "function", "function": function})
    return {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
        "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
    }


def _anthropic(text, calls):
    uses = [{"type": "tool_use", "id": call_id, "name": name, "input": given} for call_id, name, given in calls]
    return {
        "type": "message",
        "role": "assistant",
        "content": uses or [{"type": "text", "text": text}],
        "stop_reason": "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
    }


def _responses(text, calls):
    uses = [
        {"type": "function_call", "call_id": call_id, "name": name, "arguments": json.dumps(given)}
        for call_id, name, given in calls
    ]
    said = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    return {"object": "response", "status": "completed", "error": None, "output": uses or [said], "usage": usage}


_APIS = {"/v1/chat/completions": _openai, "/v1/responses": _responses, "/v1/messages": _anthropic}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        raw = Raw("{}", 404)
        if (path := urlsplit(self.path).path) in _APIS:  # As a proxy it is sent the whole URL.
            headers = {name.lower(): value for name, value in self.headers.items()}
            raw = self.server.model.respond(path, headers, body)
        content = raw.body.encode()
        with suppress(ConnectionError):  # The client may have stopped waiting.
            self.send_response(raw.status)
            for name, value in {"Content-Type": "application/json", **raw.headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def scripted_model():
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.model = ScriptedModel(f"http://127.0.0.1:{server.server_port}/v1")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.model
        finally:
            server.shutdown()
