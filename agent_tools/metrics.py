"""Counts of what goes wrong with models, for Prometheus. Its library is loaded when there is something to count."""

import threading
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from prometheus_client import Counter

Event = Literal["anchor_refusals", "guard_refusals", "model_failures"]

EVENTS: dict[Event, tuple[str, str]] = {
    "anchor_refusals": ("tool", "Calls that were refused for changing the customer's values"),
    "guard_refusals": ("mode", "Replies that the guard refused"),
    "model_failures": ("kind", "Turns in which the model failed"),
}
_lock = threading.Lock()
_counters: dict[Event, "Counter"] = {}


def counter(event: Event) -> "Counter":
    from prometheus_client import Counter

    with _lock:
        if event not in _counters:
            label, meaning = EVENTS[event]
            _counters[event] = Counter(f"calcgate_{event}", meaning, [label])
        return _counters[event]


def count(event: Event, label: str) -> None:
    counter(event).labels(label).inc()
