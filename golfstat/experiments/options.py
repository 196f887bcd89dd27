"""The options that experiments share, and reading those that say who plays."""

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypedDict

from golfstat.common.errors import InputError
from golfstat.common.text import fold, listed, printable, quoted
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions
from golfstat.runs.plan import PlayerKind
from golfstat.simulation.progress import Progress
from golfstat.strategies.catalog import STRATEGIES
from golfstat.strategies.spec import Spec, TypedStrategy, as_typed, read_spec

MAX_KINDS = 8

Strategies = TypedStrategy | Sequence[TypedStrategy] | None


class PlayOptions(TypedDict, total=False):
    """The options that may change when a run is resumed."""

    games: int | float | str | None
    precision: float | str | None
    workers: int | str | None
    scheduler: str | None
    summary_only: bool
    progress: Progress


class RunOptions(PlayOptions, total=False):
    seed: int | str | None
    experts: int | str | None
    out: str | Path | None
    force: bool


class Options(RuleOptions, RunOptions, total=False):
    players: int | str | Iterable[int] | None
    seating: str | None


def read_specs(typed: Strategies) -> tuple[Spec, ...]:
    """Read strategies. Several may share one text, as in `racer,ordinary`."""
    texts = _each_of(typed or "ordinary")
    return tuple(read_spec(name) for text in texts for name in _names_in(text))


def _each_of(typed: TypedStrategy | Sequence[TypedStrategy]) -> list[TypedStrategy]:
    return list(typed) if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]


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
    texts = [] if typed is None else _each_of(typed)
    if texts and strategy:
        raise InputError("Give --among or --strategy, not both: --among fills every seat with each kind in turn.")
    names = [name for text in texts for name in _names_in(text)]
    if len(names) > MAX_KINDS:
        raise InputError(f"--among takes up to {MAX_KINDS} kinds of player, not {len(names):,}.")
    kinds = tuple(PlayerKind(strategy=read_spec(name), name=printable(as_typed(name).strip())) for name in names)
    for first, second in itertools.combinations(kinds, 2):
        if first.name == second.name or all(first.strategy.plays_like(second.strategy, each) for each in rules):
            raise InputError(f"In --among, {quoted(first.name)} and {quoted(second.name)} play alike. Keep one.")
    return kinds


def read_strategies(typed: Strategies, players: Sequence[int]) -> tuple[Spec, ...]:
    """Read one strategy for all the players, or one for each."""
    specs = read_specs(typed)
    if len(specs) > 1 and any(size != len(specs) for size in players):
        raise InputError(
            f"{len(specs)} strategies were given for {listed(players)} players. "
            "Give one for all, or one for each player, as in --players 3 --strategy racer,ordinary,ordinary."
        )
    return specs


def strategy_arguments(specs: Sequence[Spec]) -> list[str]:
    labels = [spec.label for spec in specs]
    return [] if labels == ["ordinary"] else [word for label in labels for word in ("--strategy", label)]


def among_arguments(names: Sequence[str]) -> list[str]:
    """The options that name these kinds of player again."""
    texts = names if any("=" in name for name in names) else [",".join(names)]
    return [word for text in texts for word in ("--among", text)]
