"""`Spec`: a strategy as the user named it, with every parameter filled in."""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict

from golfstat.errors import InputError
from golfstat.rules.arms import swept
from golfstat.rules.key import Value
from golfstat.rules.model import Rules
from golfstat.rules.text import assignments, pick, printable, quoted
from golfstat.strategies.catalog import PARAMETERS, STRATEGIES

if TYPE_CHECKING:
    from golfstat.engine.lineup import Bot


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    name: str
    parameters: dict[str, Value]
    version: int

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    def module(self, rules: Rules) -> str:
        return "hidden." * rules.form.hidden + STRATEGIES[self.name].module

    @property
    def is_current(self) -> bool:
        """Whether a saved spec would play today as it did then."""
        strategy = STRATEGIES.get(self.name)
        return bool(
            strategy and strategy.version == self.version and self.parameters.keys() <= strategy.defaults.keys()
        )

    def habits(self, rules: Rules) -> dict[str, Value]:
        """The parameters that mean something in this game."""
        known = {name: value for name, value in self.parameters.items() if name in PARAMETERS}
        return {name: value for name, value in known.items() if PARAMETERS[name].applies_to(rules.game)}

    def plays_like(self, other: "Spec", rules: Rules) -> bool:
        same_kernel = self.name == other.name or (
            self.is_current and other.is_current and self.module(rules) == other.module(rules)
        )
        return same_kernel and self.habits(rules) == other.habits(rules)

    def refuse_idle_habits(self, games: Sequence[Rules]) -> None:
        for name, value in self.parameters.items():
            if value != STRATEGIES[self.name].defaults[name] and all(name not in self.habits(rules) for rules in games):
                raise InputError(f"The habit {name} means nothing in {games[0].form.title}. See 'golfstat strategies'.")

    def bot(self, rules: Rules, players: int) -> "Bot":
        """Load this strategy's kernel, compiling it if need be, and prepare it for one table."""
        kernels = importlib.import_module(f"golfstat.strategies.{self.module(rules)}")
        bot: Bot = kernels.bot(rules, players, {**STRATEGIES[self.name].defaults, **self.parameters})
        return bot


def read_spec(typed: str) -> Spec:
    """Read `name` or `name:key=value,key=value`."""
    head, _, tail = typed.partition(":")
    name = pick(head, STRATEGIES, "strategy")
    strategy = STRATEGIES[name]
    changed: dict[str, Value] = {}
    for key, text in assignments(tail) if tail.strip() else []:
        if not strategy.defaults:
            raise InputError(f"The strategy {name} has no parameters, so {quoted(tail)} means nothing to it.")
        parameter = PARAMETERS[pick(key, strategy.defaults, f"parameter of {name}")]
        value = parameter.read(text)
        if changed.setdefault(parameter.name, value) != value:
            raise InputError(f"{parameter.name} is set twice in {quoted(typed)}. Keep one.")
    settings = ",".join(f"{key}={value}" for key, value in changed.items())
    return Spec(
        label=printable(f"{name}:{settings}" if changed else name),
        name=name,
        parameters={**strategy.defaults, **changed},
        version=strategy.version,
    )


def read_sweep(typed: str) -> dict[str, Spec]:
    """A spec for each value of the ranges in `typed`, by the text that would name it alone."""
    head, colon, tail = typed.partition(":")
    names = [f"{head}{colon}{settings}" for settings in swept(tail)] if tail.strip() else [typed]
    return {printable(name): read_spec(name) for name in names}
