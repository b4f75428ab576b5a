"""How soon oversized input is refused, under a 1 GB memory cap and with another player moving."""

import resource
import socket
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, repeat
from threading import Event
from time import perf_counter

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Visitor, winnable_deals

MEMORY_CAP = 2**30
_GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
_MEGABYTE = b"a" * 1_000_000


def requests() -> Iterator[tuple[str, Iterable[bytes]]]:
    language = b"Accept-Language: " + b"a" * 400 + b" " * 400 + b"!"
    yield "Accept-Language of 801 bytes", [_GET, language, b"\r\n\r\n"]
    yield "A 5 MB header", [_GET, b"Accept-Language: ", _MEGABYTE * 5, b"\r\n\r\n"]
    for number in range(30):
        yield "Thirty 1 MB headers", [_GET, b"Accept-Language: %d" % number, _MEGABYTE, b"\r\n\r\n"]
    yield "A header of 2 GB", chain([_GET, b"X: "], repeat(_MEGABYTE, 2000))
    post = b"POST /api/v1/games HTTP/1.1\r\nContent-Length: 2000000000\r\n\r\n"
    yield "A body of 2 GB", chain([post], repeat(_MEGABYTE, 2000))


def answer(site: Server, parts: Iterable[bytes]) -> tuple[str, float]:
    """The status, and the seconds until it came. The sender does not stop for it."""

    def send() -> None:
        with suppress(OSError):
            for part in parts:
                line.sendall(part)

    with (
        socket.create_connection(("127.0.0.1", site.port), 60) as line,
        ThreadPoolExecutor() as pool,
    ):
        started = perf_counter()
        pool.submit(send)
        return line.recv(12).decode()[-3:], perf_counter() - started


def keep_moving(site: Server, stop: Event) -> list[float]:
    visitor, waits = Visitor(site), []
    for deal in winnable_deals():
        visitor.start(deal)
        waits += [visitor.move(action) for action in deal["line"].split()]
        if stop.is_set():
            break
    return waits


def main(site: Server) -> None:
    site.process.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    # The first page compiles the templates.
    Visitor(site).request("GET", "/")
    stop, slowest = Event(), dict[tuple[str, str], float]()
    with ThreadPoolExecutor() as pool:
        moving, before = pool.submit(keep_moving, site, stop), site.megabytes()
        try:
            for name, parts in requests():
                status, seconds = answer(site, parts)
                slowest[name, status] = max(seconds, slowest.get((name, status), 0))
        finally:
            stop.set()
    for (name, status), seconds in slowest.items():
        print(f"{name}: {status} within {seconds * 1000:.0f} ms")
    waits = moving.result()
    print(f"Meanwhile {len(waits)} moves were played, the slowest in {max(waits) * 1000:.0f} ms.")
    print(f"Memory went from {before:.0f} MB to {site.megabytes():.0f} MB.")


if __name__ == "__main__":
    with servers.kabale() as site:
        main(site)
