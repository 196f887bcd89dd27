"""`Spec`: a strategy as the user named it, with every parameter filled in."""

import importlib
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

    @property
    def module(self) -> str:
        return STRATEGIES[self.name].module

    @property
    def is_current(self) -> bool:
        """Whether a saved spec would play today as it did then."""
        strategy = STRATEGIES.get(self.name)
        return strategy is not None and (strategy.version, strategy.defaults.keys()) == (
            self.version,
            self.parameters.keys(),
        )

    def plays_like(self, other: "Spec") -> bool:
        return (self.module, self.parameters) == (other.module, other.parameters)

    def bot(self, rules: Rules, players: int) -> "Bot":
        """Load this strategy's kernel, compiling it if need be, and prepare it for one table."""
        kernels = importlib.import_module(f"golfstat.strategies.{self.module}")
        bot: Bot = kernels.bot(rules, players, self.parameters)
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
