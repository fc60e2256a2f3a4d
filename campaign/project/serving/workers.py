"""Daphne processes share one listening socket, and a supervisor replaces one that dies."""

from __future__ import annotations

import contextlib
import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import threading

import django

GRACE = 10  # seconds for a worker to stop by itself
logger = logging.getLogger(__name__)


def work(listener: socket.socket) -> None:
    django.setup(set_prefix=False)
    from campaign.notices.sender import SENDER
    from campaign.project.serving.application import application
    from campaign.project.serving.server import ShirmaServer

    _allow_many_sockets()
    # What is loaded by now stays for good, and a collector that walked it each time would stall a roll.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    SENDER.start()
    ShirmaServer(application, listener).run()
    SENDER.stop()


def _allow_many_sockets() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))


def supervise(listener: socket.socket, count: int) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_signal: stopping.set())

    def start() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno())]
        return subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])

    workers = [start() for _number in range(count)]
    while not stopping.wait(0.5):
        for place, worker in enumerate(workers):
            if worker.poll() is not None:
                logger.warning("Worker %s ended with status %s, and is being replaced", worker.pid, worker.returncode)
                workers[place] = start()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        try:
            worker.wait(GRACE)
        except subprocess.TimeoutExpired:
            worker.kill()


def _end_with_the_supervisor() -> None:
    """The supervisor's end of our standard input closes however it dies. A worker left behind would hold the port."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_supervisor, daemon=True).start()
    work(socket.socket(fileno=int(sys.argv[1])))
