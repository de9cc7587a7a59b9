"""A loopback relay in front of a Jupyter server, which delays, holds or loses what passes."""

import contextlib
import queue
import socket
import threading
import time
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url, delay=0.075):
        """`delay` is in seconds, for each direction."""
        self.delay, self.losing, self.bytes_passed = delay, False, 0
        self.flowing = threading.Event()
        self.flowing.set()
        self._port, self._sockets = urlsplit(url).port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        _in_background(self._accept)

    def _accept(self):
        while True:
            near, _ = self._listener.accept()
            far = socket.create_connection(("127.0.0.1", self._port))
            self._sockets += [near, far]
            for source, target in [(near, far), (far, near)]:
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                under_way = queue.SimpleQueue()
                _in_background(self._read, source, under_way)
                _in_background(self._write, target, under_way)

    def _read(self, source, under_way):
        try:
            while data := source.recv(65536):
                if not self.losing:
                    self.bytes_passed += len(data)
                    under_way.put((time.monotonic() + self.delay, data))
        finally:
            under_way.put(None)

    def _write(self, target, under_way):
        for due, data in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            self.flowing.wait()
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)

    @contextlib.contextmanager
    def holding(self):
        self.flowing.clear()
        try:
            yield
        finally:
            self.flowing.set()

    def cut(self):
        """End every connection, as a change of network does."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with contextlib.suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
        self.losing = False

    def close(self):
        self.cut()
        self._listener.close()


def _in_background(fn, *arguments):
    def until_closed():
        with contextlib.suppress(OSError):
            fn(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()
