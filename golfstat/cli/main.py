"""The `golfstat` program: setting up its process and its standard streams."""

import codecs
import os
import signal
import sys
import unicodedata

import golfstat
import golfstat.cli.commands  # noqa: F401 (importing them adds them to the app)
from golfstat.cli.app import app
from golfstat.simulation.process import DEBUG_VARIABLE, ENVIRONMENT, tune_gc

_HANDLER = "golfstat-ascii"
_STAND_INS = {
    "-": "−–—‐‑‒─━═",
    "|": "│┃║",
    "+/-": "±",
    "...": "…",
    "'": "‘’",
    '"': "“”„",
    "*": "·•",
    "x": "×",
    "S": "♠",
    "H": "♥",
    "D": "♦",
    "C": "♣",
}
_BY_SIGN = {sign: stand_in for stand_in, signs in _STAND_INS.items() for sign in signs}


def _stop_once(number: int, frame: object) -> None:
    """Take SIGTERM for Ctrl-C. `timeout` sends it twice, and the second must not cut the saving short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    tune_gc()
    os.environ.update(ENVIRONMENT | os.environ)
    os.environ.pop("MPLBACKEND", None)  # Jupyter sets one that may not be installed here, and charts need none
    signal.signal(signal.SIGTERM, _stop_once)
    use_ascii_stand_ins()
    if "--debug" in sys.argv:
        os.environ[DEBUG_VARIABLE] = "1"
    app(args=[word for word in sys.argv[1:] if word != "--debug"], prog_name="golfstat")


def use_ascii_stand_ins() -> None:
    """Make the standard streams write plain ASCII for what they cannot encode, so that no sign is lost."""
    codecs.register_error(_HANDLER, _replace)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors=_HANDLER)


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(sign: str) -> str:
    """A letter loses its accent. One of another script is escaped, so that two names still differ."""
    if sign in _BY_SIGN:
        return _BY_SIGN[sign]
    if unicodedata.name(sign, "").startswith(("BOX DRAWINGS", "BRAILLE")):
        return "+"
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return unaccented or sign.encode("ascii", "backslashreplace").decode()
