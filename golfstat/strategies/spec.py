"""`Spec`: a strategy as the user named it, with every parameter filled in."""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict

from golfstat.errors import InputError
from golfstat.files import typed_path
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
    attachment: str = ""  # a copy of the trained player that `weights` names, so that a run is whole in itself

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    def module(self, rules: Rules) -> str:
        return "hidden." * rules.form.hidden + STRATEGIES[self.name].module

    def kernels(self, rules: Rules) -> str:
        """A name for all that must be compiled for it to play."""
        return self.module(rules) + (f"-{self.parameters['over']}-{rules.ending}" if "over" in self.parameters else "")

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
        return same_kernel and (self.habits(rules), self.attachment) == (other.habits(rules), other.attachment)

    def refuse_idle_habits(self, games: Sequence[Rules]) -> None:
        for name, value in self.parameters.items():
            if value != STRATEGIES[self.name].defaults[name] and all(name not in self.habits(rules) for rules in games):
                raise InputError(f"The habit {name} means nothing in {games[0].form.title}. See 'golfstat strategies'.")

    @property
    def uses_expert(self) -> bool:
        return "expert" in (self.name, self.parameters.get("over"))

    def refuse_if_unfit(self, rules: Rules, players: int) -> None:
        if self.uses_expert:
            from golfstat.strategies.learned import learned_for  # NumPy is slow to load

            learned_for(rules, players, self.attachment)

    @property
    def effort(self) -> int:
        """Roughly how much slower it is than `ordinary`."""
        over_expert = 20 if self.uses_expert else 1
        return over_expert * 4 * int(self.parameters.get("rollouts", 0)) or over_expert

    def bot(self, rules: Rules, players: int) -> "Bot":
        """Load this strategy's kernel, compiling it if need be, and prepare it for one table."""
        kernels = importlib.import_module(f"golfstat.strategies.{self.module(rules)}")
        bot: Bot = kernels.bot(
            rules, players, {**STRATEGIES[self.name].defaults, **self.parameters, "learned": self.attachment}
        )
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
        attachment=_attached(str(changed.get("weights", "shipped"))),
    )


def _attached(weights: str) -> str:
    if weights == "shipped":
        return ""
    from golfstat.strategies.learned import packed

    return packed(typed_path(weights, "weights"))


def read_sweep(typed: str) -> dict[str, Spec]:
    """A spec for each value of the ranges in `typed`, by the text that would name it alone."""
    head, colon, tail = typed.partition(":")
    names = (
        [f"{head}{colon}{settings}" for settings in swept(tail)] if tail.strip() and "weights" not in tail else [typed]
    )
    return {printable(name): read_spec(name) for name in names}
