"""Standard output and error, for a console or a file whose encoding lacks some of golfstat's signs."""

import codecs
import sys
import unicodedata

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
