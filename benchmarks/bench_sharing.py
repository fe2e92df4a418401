"""One key's short calls beside another key's bulk work, uploads at once, and the ledger as it grows."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median

import httpx2
import psutil

from agent_tools import Toolbox
from agent_tools.keys import Keyring
from agent_tools.store import Store
from benchmarks.bench_files import load_list_pdf
from benchmarks.bench_server import SUBSTATION, server
from benchmarks.measure import Row, fresh_toolbox, median_ms, time_ms

GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 *"
_fresh = count(1)


def client_of(port: int, process: psutil.Process) -> httpx2.Client:
    with closing(Store.at(Path(process.environ()["CALCGATE_HOME"])).database) as database:
        keyring = Keyring(database)
        key, secret = keyring.add("bench", "agent", None, ())
        keyring.limit(key.id, {"per_minute": 10**6})
    headers = {"Authorization": f"Bearer {secret}"}
    return httpx2.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=300, trust_env=False)


def move(api: httpx2.Client, effort: str = "normal") -> str:
    fen = f"r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 {next(_fresh) + 4}"
    answer = api.post("/v1/tools/analyze_move", json={"fen": fen, "move": "d3", "effort": effort})
    return answer.raise_for_status().json()["id"]


def substation(api: httpx2.Client) -> None:
    api.post(SUBSTATION, json={"loads": [{"current_a": 50 + next(_fresh) / 100}]}).raise_for_status()


def deep_review(api: httpx2.Client, stop: threading.Event) -> None:
    arguments = {"pgn": f'[Round "{next(_fresh)}"]\n\n{GAME}', "effort": "deep"}
    job = f"/v1/jobs/{api.post('/v1/jobs', json={'tool': 'review_game', 'arguments': arguments}).json()['id']}"
    while api.get(job).json()["status"] == "running" and not stop.wait(0.5):
        pass
    api.delete(job)


def long_pdf(api: httpx2.Client, content: bytes) -> None:
    file = api.post("/v1/files", params={"name": f"{next(_fresh)}.pdf"}, content=content).json()["id"]
    api.post(SUBSTATION, json={"file": file, "file_options": {"per": "unit"}})


def album(api: httpx2.Client) -> None:
    design = api.post(
        "/v1/tools/design_building", json={"people": 42, "title": {"project": f"No {next(_fresh)}"}}
    ).json()
    api.get(f"/v1/results/{design['id']}/artifacts/plan.pdf").raise_for_status()


def chat(api: httpx2.Client, conversation: str | None = None) -> str:
    message = {"text": "How many stars does Anya have?", "conversation": conversation}
    return api.post("/v1/agents/family/messages", json=message).raise_for_status().json()["conversation"]


@contextmanager
def meanwhile(work: Callable[[threading.Event], object], callers: int) -> Iterator[None]:
    def repeat() -> None:
        while not stop.is_set():
            work(stop)

    stop = threading.Event()
    with ThreadPoolExecutor(callers) as threads:
        running = [threads.submit(repeat) for _ in range(callers)]
        time.sleep(4)
        try:
            yield
        finally:
            stop.set()
        for each in running:
            each.result()


def fairness() -> Iterator[Row]:
    with server(str(Path(sys.executable).with_name("calcgate")), "serve", "--port") as (port, process):
        mine, other, pdf = client_of(port, process), client_of(port, process), load_list_pdf(40)
        boards, busy_chat = [move(mine, "fast") for _ in range(44)], chat(other)
        cases = {
            "A move behind a deep review": (lambda: move(mine), lambda stop: deep_review(other, stop), 1),
            "A substation behind two long PDFs": (lambda: substation(mine), lambda _: long_pdf(other, pdf), 2),
            "A board behind two albums": (
                lambda: mine.get(f"/v1/results/{boards.pop()}/artifacts/board.svg").raise_for_status(),
                lambda _: album(other),
                2,
            ),
            "A message behind 40 to one conversation": (lambda: chat(mine), lambda _: chat(other, busy_chat), 40),
        }
        for name, (probe, bulk, callers) in cases.items():
            idle = median_ms(probe)
            with meanwhile(bulk, callers):
                busy = median_ms(probe)
            yield Row(name, busy, "idle", idle, "ratio ≤ 3")

        before, sizes, content = process.memory_info().rss / 1e6, [], bytes(50_000_000)
        with ThreadPoolExecutor(16) as threads:
            sent = [threads.submit(mine.post, f"/v1/files?name={at}", content=content) for at in range(16)]
            while not all(each.done() for each in sent):
                sizes.append(process.memory_info().rss / 1e6)
                time.sleep(0.01)
        assert all(each.result().is_success for each in sent)
        yield Row("Memory in 16 uploads of 50 MB at once", max(sizes), "before", before, "ratio ≤ 2", unit="MB")


def ledger() -> Iterator[Row]:
    def add(toolbox: Toolbox) -> str:
        return toolbox.call("add_points", {"account": "Anya", "amount": 1, "reason": "r", "key": str(next(_fresh))}).id

    def size(toolbox: Toolbox) -> int:
        with closing(Store.at(toolbox.home).database) as database:
            return Store(database).size_of(add(toolbox))

    with fresh_toolbox() as short, fresh_toolbox() as long:
        for toolbox, length in ((short, 200), (long, 20_000)):
            for _ in range(length):
                add(toolbox)
        few, many = map(median, zip(*((time_ms(add, short), time_ms(add, long)) for _ in range(101)), strict=True))
        yield Row("A ledger entry after 20,000", many, "after 200", few, "ratio ≤ 1.5")
        yield Row("Its size", size(long), "after 200", size(short), "ratio ≤ 1.1", unit="B")


def rows() -> Iterator[Row]:
    yield from fairness()
    yield from ledger()
