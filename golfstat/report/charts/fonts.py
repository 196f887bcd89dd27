"""Find fonts for the letters in a chart, since names are the user's and may be in any script."""

import functools
import logging
from contextlib import suppress

from matplotlib import font_manager

_USUAL = "DejaVu Sans"  # comes with matplotlib

# It would print a line for each font or weight that it lacks. Only missing letters matter, and those are told of once.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


def fonts_for(text: str) -> tuple[list[str], str]:
    """The font families that draw this text, and any of its letters that no installed font has."""
    families, missing = [_USUAL], _lacking(_USUAL, text)
    # The Last Resort font has every letter, but only as a box.
    installed = sorted({font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name})
    for family in installed:
        if missing and (still_missing := _lacking(family, missing)) != missing:
            families, missing = [*families, family], still_missing
    return families, missing


def _lacking(family: str, text: str) -> str:
    letters = (letter for letter in dict.fromkeys(text) if letter.isprintable())
    return "".join(letter for letter in letters if ord(letter) not in _letters_of(family))


@functools.cache
def _letters_of(family: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError, ValueError):  # a font may have been removed, or be of a kind that cannot load
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        return frozenset(font_manager.get_font(path).get_charmap())
    return frozenset()
