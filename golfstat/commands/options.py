"""Reading the options that commands share: table sizes, counts, the precision, and who plays."""

import itertools
import re
from collections.abc import Iterable, Sequence

from golfstat.common.errors import InputError, option, option_with
from golfstat.common.text import fold, listed, number, pick, plain, printable, quoted, read_count, whole_number
from golfstat.rules.games import MAX_PLAYERS, MIN_PLAYERS
from golfstat.rules.model import Rules
from golfstat.rules.options import as_list
from golfstat.runs.plan import MAX_GAMES, PlayerKind
from golfstat.strategies.catalog import STRATEGIES
from golfstat.strategies.spec import Spec, TypedStrategy, as_typed, read_spec

MAX_KINDS = 8
MAX_WORKERS = 256

Strategies = TypedStrategy | Sequence[TypedStrategy] | None

Typed = int | str | None
DEFAULT_PLAYERS = 4

_SUFFIXES = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_GROUPED = re.compile(r"\d{1,3}([,_ ']\d{3})+")


def read_specs(typed: Strategies) -> tuple[Spec, ...]:
    """Read strategies. Several may share one text, as in `racer,ordinary`."""
    texts = as_list(typed or "ordinary")
    return tuple(read_spec(name) for text in texts for name in _names_in(text))


def _names_in(text: TypedStrategy) -> Sequence[TypedStrategy]:
    """The specs in one text. Where there are parameters, a comma parts specs only beside a built-in name."""
    if not isinstance(text, str):
        return [text]
    names: list[str] = []
    for part in text.split(","):
        if not names or "=" not in text or fold(names[-1]) in STRATEGIES or fold(part.split(":")[0]) in STRATEGIES:
            names.append(part)
        else:
            names[-1] += f",{part}"
    return names


def read_among(typed: Strategies, strategy: object, rules: Sequence[Rules]) -> tuple[PlayerKind, ...]:
    """The kinds of player that `--among` names, or none if it was not given."""
    texts, among = [] if typed is None else as_list(typed), option("among")
    if texts and strategy:
        raise InputError(
            f"Give {among} or {option('strategy')}, not both: {among} fills every seat with each kind in turn."
        )
    names = [name for text in texts for name in _names_in(text)]
    if len(names) > MAX_KINDS:
        raise InputError(f"{among} takes up to {MAX_KINDS} kinds of player, not {len(names):,}.")
    kinds = tuple(PlayerKind(strategy=read_spec(name), name=printable(as_typed(name).strip())) for name in names)
    for first, second in itertools.combinations(kinds, 2):
        if first.name == second.name or all(first.strategy.plays_like(second.strategy, each) for each in rules):
            raise InputError(f"In {among}, {quoted(first.name)} and {quoted(second.name)} play alike. Keep one.")
    return kinds


def read_strategies(typed: Strategies, players: Sequence[int]) -> tuple[Spec, ...]:
    """Read one strategy for all the players, or one for each."""
    specs = read_specs(typed)
    if len(specs) > 1 and any(size != len(specs) for size in players):
        raise InputError(
            f"{len(specs)} strategies were given for {listed(players)} players. "
            "Give one for all, or one for each player, as in "
            f"{option('players', 3)} {option('strategy', 'racer,ordinary,ordinary')}."
        )
    return specs


def strategy_arguments(specs: Sequence[Spec]) -> list[str]:
    labels = [spec.label for spec in specs]
    return [] if labels == ["ordinary"] else [word for label in labels for word in ("--strategy", label)]


def among_arguments(names: Sequence[str]) -> list[str]:
    """The options that name these kinds of player again."""
    texts = names if any("=" in name for name in names) else [",".join(names)]
    return [word for text in texts for word in ("--among", text)]


def read_players(typed: int | str | Iterable[int]) -> tuple[int, ...]:
    spans = _read_spans(typed, "players")
    for end in (end for span in spans for end in (span[0], span[-1])):
        if not MIN_PLAYERS <= end <= MAX_PLAYERS:
            raise InputError(f"A table holds {MIN_PLAYERS} to {MAX_PLAYERS} players, not {end}.")
    return tuple(sorted(set().union(*spans)))


def read_one_table(typed: Typed, default: int = DEFAULT_PLAYERS) -> int:
    size, *others = read_players(default if typed is None else typed)
    if others:
        raise InputError(f"{option('players')} must be one table size here, not {quoted(typed)}.")
    return size


def read_workers(typed: Typed) -> int | None:
    return None if typed is None else read_count(typed, 1, MAX_WORKERS, "workers")


def read_ranges(typed: Typed | Iterable[int], name: str, last: int) -> list[range]:
    """Read numbers between 1 and `last`, by default all, as rising ranges that neither touch nor overlap."""
    typed = range(1, last + 1) if typed is None else typed
    spans = [typed] if isinstance(typed, range) and typed and typed.step == 1 else _read_spans(typed, name)
    for end in (end for span in spans for end in (span[0], span[-1])):
        if not 1 <= end <= last:
            raise InputError(
                f"{option(name)} must be {f'between 1 and {last:,}' if last > 1 else 1} in this run, not {end:,}."
            )
    joined: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(span.stop, joined[-1].stop))
        else:
            joined.append(span)
    return joined


def _read_spans(typed: int | str | Iterable[int], name: str) -> list[range]:
    """Read `4`, `2,3,4`, `2-6` or a mix of them as ranges."""
    text = str(typed) if isinstance(typed, int | str) else ",".join(map(str, typed))
    spans = []
    for part in re.split(r"[,\s]+", re.sub(r"\s*(-|\.\.)\s*", "-", plain(text)).strip(", ")):
        ends = [whole_number(end) for end in re.split(r"(?<=\d)-", part, maxsplit=1)]
        known = [end for end in ends if end is not None]
        if known != ends:
            raise InputError(f"Cannot read {option_with(name, quoted(text))}. Write it as 4, 2,3,4 or 2-6.")
        spans.append(range(min(known), max(known) + 1))
    return spans


def read_games(typed: int | float | str, name: str = "games", most: int = MAX_GAMES) -> int:
    """Read a count written as `10000`, `100k`, `1e6`, `1_000_000` or `1,000,000`."""
    text, given = plain(str(typed)).strip().lower(), option_with(name, quoted(typed))
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise InputError(f"{given} could mean {text[:-4]} or {text[:-4]}000. Leave out the point.")
    multiple = _SUFFIXES.get(text[-1:], 1)
    digits = text[:-1].strip() if multiple > 1 else text
    value = number(re.sub(r"\D", "", digits) if _GROUPED.fullmatch(digits) else digits.replace("_", ""))
    if value is None or value * multiple != int(value * multiple):
        raise InputError(f"Cannot read {given}. Give a whole number, such as 5000, 100k or 1e6.")
    return read_count(int(value * multiple), 1, most, name)


def read_metric(typed: str) -> str:
    """The name of a metric that a comparison can have. Two also go by their names in `choose`."""
    from golfstat.analysis.metrics import METRICS  # it loads polars

    names = [name for name, metric in METRICS.items() if not metric.is_of_duels]
    return pick(typed, names, "metric", {"comebacks": "halfway_leader_loses", "idle-turns": "idle_turn_rate"})


def read_precision(typed: float | str | None, command: str, metric: str | None = None) -> float | None:
    """Read a precision written as `0.005` or, for a rate, `0.5%`."""
    if typed is None:
        return None
    from golfstat.analysis.precision import headline_of  # it loads polars, which `rules` and `score` do not need

    name = option("precision")
    if command not in ("simulate", "compare", "duel"):
        raise InputError(f"{name} needs one headline figure, and a {command} has many. Use {option('games')}.")
    digits, percent = re.subn(r"\s*(%|pp|points?)$", "", re.sub(r"^(±|\+/?-)", "", plain(str(typed)).strip().lower()))
    value, headline = number(re.sub(r"^0,", "0.", digits)), headline_of(command, metric)
    is_rate, unit = headline.is_rate, headline.unit if metric else "strokes a hole"
    if value is None or value <= 0:
        raise InputError(f"{name} must be a number above 0, such as 0.005, not {quoted(typed)}.")
    if percent and not is_rate:
        raise InputError(f"This {name} is in {unit}, such as 0.02, not {quoted(typed)}.")
    precision = float(value / 100 if percent else value)
    if is_rate and precision >= 1:
        raise InputError(
            f"{name} {quoted(typed)} is as wide as a rate can be. For one percentage point, write 1% or 0.01."
        )
    return precision
