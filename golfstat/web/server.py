"""Serving the table on this machine alone."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from golfstat.common.errors import GolfstatError, InputError
from golfstat.common.files import reason
from golfstat.web.app import application
from golfstat.web.guard import LOOPBACK
from golfstat.web.state import TableState

ANY_PORT, LAST_PORT = 0, 65_535

_SECONDS_TO_STOP = 0.5


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = os.strerror(error.errno).lower() if error.errno else reason(error)
        raise InputError(f"Cannot use port {port}: {why}. Choose another --port, or leave it out.") from error


@contextmanager
def serving(state: TableState, listener: socket.socket) -> Iterator[str]:
    """Serve in the background, and yield the address to open. Leaving waits for no request and no learning."""
    port, secret = listener.getsockname()[1], secrets.token_hex(16)
    config = uvicorn.Config(
        application(state, port, secret),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise GolfstatError("The web server could not start.")
            time.sleep(0.01)
        yield f"http://{LOOPBACK}:{port}/{secret}/"
    finally:
        server.should_exit = server.force_exit = True
        state.close()
        thread.join(_SECONDS_TO_STOP)
