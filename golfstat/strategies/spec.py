"""`Spec`: a strategy as the user named it, with every parameter filled in."""

import functools
import importlib
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from pydantic import BaseModel, ConfigDict, Field, InstanceOf

from golfstat.common.errors import InputError
from golfstat.common.files import typed_path
from golfstat.common.text import assignments, fold, pick, printable, quoted
from golfstat.rules.arms import swept
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.catalog import PARAMETERS, STRATEGIES
from golfstat.strategies.python.live_class import LiveClass, StrategyClass
from golfstat.strategies.python.source import Program, Source

if TYPE_CHECKING:
    from golfstat.engine.lineup import Bot

TypedStrategy = str | StrategyClass

_CLASS = "class:"
_CUSTOM_VERSION = 1  # raise it if a user's strategy would be shown other things, or in another order
_CUSTOM_EFFORT = 200
_EXPERT_EFFORT = 32
_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<class>\w+))?(?::(?P<parameters>.*))?", re.IGNORECASE)


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    name: str  # in the catalog, or `file.py:Class`, or for a class that was given as an object, `class:Class`
    parameters: dict[str, Value]
    version: int
    attachment: str = ""  # a copy of the trained player or of the user's file, so that a run is whole in itself
    live: InstanceOf[LiveClass] | None = Field(default=None, exclude=True, repr=False)  # it is never stored

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def source(self) -> Source | None:
        """The source of a user's own strategy, or None for a built-in one."""
        path, _, class_name = self.name.rpartition(":")
        return self.live or (Source(path, class_name, self.attachment) if path else None)

    @property
    def is_a_class(self) -> bool:
        """Whether it was given as an object. A run then stores only its name and a digest."""
        return self.name.startswith(_CLASS)

    @property
    def _own_parameters(self) -> dict[str, Value]:
        """The parameters that golfstat knows the meaning of. Those of a user's strategy are not among them."""
        return {} if self.source else self.parameters

    def module(self, rules: Rules) -> str:
        """The module below `strategies` that holds its kernel for these rules."""
        folder = "python" if self.source else STRATEGIES[self.name].module
        return f"{folder}.{rules.form.family.name}_cards"

    def kernels(self, rules: Rules) -> str:
        """A name for all that must be compiled for it to play."""
        over = self._own_parameters.get("over")
        extras = [*([over, rules.ending] if over else []), *(["slips"] if self._slips else [])]
        extras += [rules.reach] if rules.reach else []
        extras += ["format-1"] if self.name == "expert" and not self.can_judge else []
        return "-".join(map(str, [self.module(rules), *extras]))

    @property
    def _slips(self) -> float:
        return float(self._own_parameters.get("slips", 0))

    @property
    def is_current(self) -> bool:
        """Whether a saved spec has today's version. If not, it is known to play differently."""
        if self.source:
            return self.version == _CUSTOM_VERSION
        return self.name in STRATEGIES and STRATEGIES[self.name].version == self.version

    def habits(self, rules: Rules) -> dict[str, Value]:
        """The parameters that mean something in this game."""
        if self.source:
            return self.parameters
        known = {name: value for name, value in self.parameters.items() if name in PARAMETERS}
        idle = ["knock"] if rules.call == "off" else []
        return {name: known[name] for name in known if PARAMETERS[name].applies_to(rules.game) and name not in idle}

    def plays_like(self, other: "Spec", rules: Rules) -> bool:
        are_builtin = self.is_current and other.is_current and not (self.source or other.source)
        same_kernel = self.name == other.name or (are_builtin and self.module(rules) == other.module(rules))
        return same_kernel and (self.habits(rules), self.attachment) == (other.habits(rules), other.attachment)

    def refuse_idle_habits(self, games: Sequence[Rules]) -> None:
        for name, value in self._own_parameters.items():
            if value != STRATEGIES[self.name].defaults[name] and all(name not in self.habits(rules) for rules in games):
                raise InputError(f"The habit {name} means nothing in {games[0].form.title}. See 'golfstat strategies'.")

    @property
    def uses_expert(self) -> bool:
        return "expert" in (self.name, self._own_parameters.get("over"))

    @property
    def uses_the_tables_expert(self) -> bool:
        """Whether it uses an expert that knows the table, which may have to learn first, and not a user's file."""
        return self.uses_expert and not self.attachment

    @property
    def can_judge(self) -> bool:
        """Whether it is an expert that can value any move. A trained player of format 1 can only play."""
        if self.name != "expert" or not self.attachment:
            return self.name == "expert"
        from golfstat.strategies.neural.weights import unpacked

        return unpacked(self.attachment).format_version > 1

    def with_expert(self, text: str) -> "Spec":
        """This strategy, with a trained player's file in place of the table's expert."""
        return self.model_copy(update={"attachment": text}) if self.uses_the_tables_expert else self

    def checked_for(self, rules: Rules, players: int) -> Self:
        """This strategy, unless it cannot play at that table or names a habit that does nothing there."""
        self.refuse_idle_habits([rules])
        self.refuse_if_unfit(rules, players)
        return self

    def refuse_if_unfit(self, rules: Rules, players: int) -> None:
        if self.uses_expert:
            from golfstat.strategies.neural.store import refuse_if_unfit

            refuse_if_unfit(rules, players, self.attachment)

    @property
    def effort(self) -> int:
        """Roughly how much slower it is than `ordinary`."""
        if self.source:
            return _CUSTOM_EFFORT
        over_expert = _EXPERT_EFFORT if self.uses_expert else 1
        return over_expert * 4 * int(self.parameters.get("rollouts", 0)) or over_expert

    def bot(self, rules: Rules, players: int) -> "Bot":
        """Load this strategy's kernel, compiling it if need be, and prepare it for one table."""
        kernels = importlib.import_module(f"golfstat.strategies.{self.module(rules)}")
        if self.source:
            from golfstat.strategies.python.engine_bridge import python_bot

            return python_bot(kernels.choose, Program(self.source, self.parameters), rules, players)
        bot: Bot = kernels.bot(
            rules, players, {**STRATEGIES[self.name].defaults, **self.parameters, "trained": self.attachment}
        )
        if self._slips:
            from golfstat.strategies.heuristic.slips import slipping

            return slipping(bot, builtin_spec("random").bot(rules, players), rules, self._slips)
        return bot


def new_bot(spec: Spec, rules: Rules, players: int) -> "Bot":
    """A bot with a state of its own. Preparing one is slow, so it is copied from one that is kept."""
    return _prepared_bot(spec, rules, players).copy()


@functools.lru_cache(maxsize=256)
def _prepared_bot(spec: Spec, rules: Rules, players: int) -> "Bot":
    return spec.bot(rules, players)


def read_spec(typed: TypedStrategy) -> Spec:
    """Read a class, or `name` or `file.py:Class` and then any `:key=value,key=value`. A user's file is run."""
    if not isinstance(typed, str):
        return _class_spec(LiveClass.of(typed))
    head, tail = _split(typed)
    if file := _FILE.fullmatch(head):
        return _read_custom(Source.read(file["path"], file["class"]), tail)
    return builtin_spec(head, tail)


def builtin_spec(typed_name: str, tail: str = "") -> Spec:
    """The spec of a built-in strategy. This never runs a file, so it is safe for a name that a saved run gives."""
    try:
        name = pick(typed_name, STRATEGIES, "strategy", {"beginner": "novice"})
    except InputError as error:
        raise InputError(f"{error} Your own is named as file.py:Class.") from error
    strategy = STRATEGIES[name]
    changed: dict[str, Value] = {}
    for key, text in assignments(tail) if tail.strip() else []:
        if not strategy.defaults:
            raise InputError(f"The strategy {name} has no parameters, so {quoted(tail)} means nothing to it.")
        parameter = PARAMETERS[pick(key, strategy.defaults, f"parameter of {name}")]
        value = parameter.read(text)
        if changed.setdefault(parameter.name, value) != value:
            raise InputError(f"{parameter.name} is set twice in {quoted(tail)}. Keep one.")
    if name == "tips" and not changed:
        raise InputError("tips needs the numbers of its tips. 'golfstat guide' finds them, and prints the whole name.")
    if changed.get("cover_late", "off") != "off" and changed.get("late_from", "off") == "off":
        raise InputError("cover_late needs late_from, which says when it is late in a hole.")
    settings = ",".join(f"{key}={value}" for key, value in changed.items())
    return Spec(
        label=printable(f"{name}:{settings}" if changed else name),
        name=name,
        parameters={**strategy.defaults, **changed},
        version=strategy.version,
        attachment=_attached(str(changed.get("weights", "shipped"))),
    )


def custom_spec(source: Source, parameters: dict[str, Value]) -> Spec:
    settings = ",".join(f"{key}={value}" for key, value in parameters.items())
    label = printable(f"{source.name}:{settings}" if settings else source.name)
    return Spec(label=label, name=source.name, parameters=parameters, version=_CUSTOM_VERSION, attachment=source.text)


def _class_spec(live: LiveClass) -> Spec:
    Program(live, {}).try_out()
    stored = {"name": _CLASS + live.class_name, "attachment": live.digest, "live": live}
    return custom_spec(live, dict(live.settings)).model_copy(update=stored)


def _read_custom(source: Source, settings: str) -> Spec:
    parameters: dict[str, Value] = {}
    for key, text in assignments(settings) if settings.strip() else []:
        if parameters.setdefault(key, text) != text:
            raise InputError(f"{key} is set twice in {quoted(settings)}. Keep one.")
    Program(source, parameters).try_out()
    return custom_spec(source, parameters)


def _split(typed: str) -> tuple[str, str]:
    """The strategy, and its parameters. A path may have a colon of its own."""
    head, _, tail = typed.partition(":")
    file = None if fold(head) in STRATEGIES else _FILE.fullmatch(typed.strip())
    if not file:
        return head, tail
    return ":".join(filter(None, file.group("path", "class"))), file["parameters"] or ""


def _attached(weights: str) -> str:
    if weights == "shipped":
        return ""
    from golfstat.strategies.neural.weights import packed

    return packed(typed_path(weights, "weights"))


def as_typed(typed: TypedStrategy) -> str:
    """A strategy as a word of a command line."""
    return typed if isinstance(typed, str) else read_spec(typed).label


def read_sweep(typed: TypedStrategy) -> dict[str, Spec]:
    """A spec for each value of the ranges and lists in `typed`, by the text that would name it alone."""
    if not isinstance(typed, str):
        return {as_typed(typed): read_spec(typed)}
    head, tail = _split(typed)
    names = (
        [f"{head}:{settings}" for settings in swept(tail, in_order=True)]
        if "=" in tail and "weights" not in tail
        else [typed]
    )
    specs = {printable(name): read_spec(name) for name in names}
    settings = [spec.parameters for spec in specs.values()]
    return {name: spec for index, (name, spec) in enumerate(specs.items()) if spec.parameters not in settings[:index]}
