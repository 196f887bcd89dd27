"""`play`: the table that the options ask for, or that of a saved game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from golfstat.commands.options import Typed, read_one_table, read_specs
from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder, typed_path
from golfstat.play.saved_game import SaveFile
from golfstat.play.seating import Seating, table_of
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.runs.plan import read_seed
from golfstat.strategies.catalog import STRATEGIES
from golfstat.strategies.spec import Spec, builtin_spec


def read_seating(
    *,
    players: Typed = None,
    strategy: str | Sequence[str] | None = None,
    seed: Typed = None,
    save: str | Path | None = None,
    **options: Unpack[RuleOptions],
) -> Seating:
    """If `save` holds a game, it is that game's table. Nothing is compiled yet."""
    rules, opponents = chosen_rules(options), read_specs(strategy)
    size = read_one_table(players, len(opponents) + 1)
    if len(opponents) not in (1, size - 1):
        raise InputError(f"{len(opponents)} strategies were given for {size - 1} opponents. Give one, or one for each.")
    table, seed = table_of(rules, opponents, size), read_seed(seed)
    if save is None:
        return Seating(table, seed, None)
    save = typed_path(save, "save")
    make_writable_folder(save.parent)
    file = SaveFile(save)
    if not save.exists():
        return Seating(table, seed, save, file)
    saved = file.read()
    opponents = tuple(_saved_opponent(label, opponents, save) for label in saved.opponents)
    return Seating(table_of(saved.rules, opponents, len(opponents) + 1), saved.seed, save, file, saved)


def _saved_opponent(label: str, given: Sequence[Spec], save: Path) -> Spec:
    """A saved game never runs a Python file that the user has not named again."""
    name, _, parameters = label.partition(":")
    if spec := next((spec for spec in given if spec.label == label), None):
        return spec
    if name not in STRATEGIES:
        raise InputError(f"The game in {save} is against a strategy of your own. To go on, add: --strategy {label}")
    return builtin_spec(name, parameters)
