"""Reading the options that are numbers: table sizes, games, the precision and workers."""

import re
from collections.abc import Iterable

from golfstat.common.errors import InputError
from golfstat.common.text import number, plain, quoted, read_count, whole_number
from golfstat.rules.games import MAX_PLAYERS, MIN_PLAYERS
from golfstat.runs.plan import MAX_GAMES

DEFAULT_PLAYERS = 4
MAX_WORKERS = 256

_SUFFIXES = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_GROUPED = re.compile(r"\d{1,3}([,_ ']\d{3})+")


def read_players(typed: int | str | Iterable[int]) -> tuple[int, ...]:
    spans = _read_spans(typed, "--players")
    for end in (end for span in spans for end in (span[0], span[-1])):
        if not MIN_PLAYERS <= end <= MAX_PLAYERS:
            raise InputError(f"A table holds {MIN_PLAYERS} to {MAX_PLAYERS} players, not {end}.")
    return tuple(sorted(set().union(*spans)))


def read_one_table(typed: int | str | None) -> int:
    size, *others = read_players(DEFAULT_PLAYERS if typed is None else typed)
    if others:
        raise InputError(f"--players must be one table size here, not {quoted(typed)}.")
    return size


def read_numbers(typed: int | str, option: str, last: int, most: int) -> list[int]:
    """Read up to `most` numbers between 1 and `last`."""
    spans = read_ranges(typed, option, last)
    if sum(map(len, spans)) > most:
        raise InputError(f"{option} {quoted(typed)} asks for more than {most:,}. Narrow it down.")
    return [number for span in spans for number in span]


def read_ranges(typed: int | str | Iterable[int], option: str, last: int) -> list[range]:
    """Read numbers between 1 and `last` as rising ranges, which neither touch nor overlap."""
    spans = [typed] if isinstance(typed, range) and typed and typed.step == 1 else _read_spans(typed, option)
    for end in (end for span in spans for end in (span[0], span[-1])):
        if not 1 <= end <= last:
            raise InputError(
                f"{option} must be {f'between 1 and {last:,}' if last > 1 else 1} in this run, not {end:,}."
            )
    joined: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(span.stop, joined[-1].stop))
        else:
            joined.append(span)
    return joined


def _read_spans(typed: int | str | Iterable[int], option: str) -> list[range]:
    """Read `4`, `2,3,4`, `2-6` or a mix of them as ranges."""
    text = str(typed) if isinstance(typed, int | str) else ",".join(map(str, typed))
    spans = []
    for part in re.split(r"[,\s]+", re.sub(r"\s*(-|\.\.)\s*", "-", plain(text)).strip(", ")):
        ends = [whole_number(end) for end in re.split(r"(?<=\d)-", part, maxsplit=1)]
        known = [end for end in ends if end is not None]
        if known != ends:
            raise InputError(f"Cannot read {option} {quoted(text)}. Write it as 4, 2,3,4 or 2-6.")
        spans.append(range(min(known), max(known) + 1))
    return spans


def read_games(typed: int | float | str, option: str = "--games", most: int = MAX_GAMES) -> int:
    """Read a count written as `10000`, `100k`, `1e6`, `1_000_000` or `1,000,000`."""
    text = plain(str(typed)).strip().lower()
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise InputError(f"{option} {quoted(typed)} could mean {text[:-4]} or {text[:-4]}000. Leave out the point.")
    multiple = _SUFFIXES.get(text[-1:], 1)
    digits = text[:-1].strip() if multiple > 1 else text
    value = number(re.sub(r"\D", "", digits) if _GROUPED.fullmatch(digits) else digits.replace("_", ""))
    if value is None or value * multiple != int(value * multiple):
        raise InputError(f"Cannot read {option} {quoted(typed)}. Give a whole number, such as 5000, 100k or 1e6.")
    return read_count(int(value * multiple), 1, most, option)


def read_precision(typed: float | str | None, command: str) -> float | None:
    """Read a precision written as `0.005` or, for a rate, `0.5%`."""
    if typed is None:
        return None
    from golfstat.analysis.precision import headline_of  # it loads polars, which `rules` and `score` do not need

    if command not in ("simulate", "compare", "duel"):
        raise InputError(f"--precision needs one headline figure, and a {command} has many. Use --games.")
    digits, percent = re.subn(r"\s*(%|pp|points?)$", "", re.sub(r"^(±|\+/?-)", "", plain(str(typed)).strip().lower()))
    value, is_rate = number(re.sub(r"^0,", "0.", digits)), headline_of(command).is_rate
    if value is None or value <= 0:
        raise InputError(f"--precision must be a number above 0, such as 0.005, not {quoted(typed)}.")
    if percent and not is_rate:
        raise InputError(f"This --precision is in strokes a hole, such as 0.02, not {quoted(typed)}.")
    precision = float(value / 100 if percent else value)
    if is_rate and precision >= 1:
        raise InputError(
            f"--precision {quoted(typed)} is as wide as a rate can be. For one percentage point, write 1% or 0.01."
        )
    return precision


def read_workers(typed: int | str | None) -> int:
    from golfstat.simulation.pool import usable_cores

    return usable_cores() if typed is None else read_count(typed, 1, MAX_WORKERS, "--workers")
