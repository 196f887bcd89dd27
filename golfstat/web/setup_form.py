"""The form for a new game. Every answer is one of a list, so a page can name no file and no Python strategy."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from golfstat.common.errors import InputError
from golfstat.common.text import quoted, sentence
from golfstat.play.seating import table_of
from golfstat.rules.games import FORMS
from golfstat.rules.key_types import Value
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules
from golfstat.rules.settings import as_assignments, overlaid, read_settings
from golfstat.runs.plan import Table
from golfstat.strategies.catalog import LEVELS
from golfstat.strategies.spec import Spec, builtin_spec

_MIXED = "mixed"
_LENGTHS = ("holes=1", "holes=3", "holes=9", "holes=18", "play_to=100")
_LEVELS = {
    "novice": "Novice: a beginner",
    "ordinary": "Ordinary: a sensible player",
    "expert": "Expert: the strongest",
    "search": "Search: the strongest, and slower",
}

# The house rules on offer, each with its label and its usual values.
_OF_EVERY_GAME: dict[str, tuple[str, tuple[Value, ...]]] = {
    "opening_flips": ("At the start", (0, 1, 2, 3)),
    "jokers": ("Jokers in a pack", (0, 2, 4)),
    "closer_penalty": ("If the closer is beaten", ("none", 5, 10, "double")),
}
_HOUSE_RULES: dict[str, dict[str, tuple[str, tuple[Value, ...]]]] = {
    "open": _OF_EVERY_GAME
    | {
        "flip_on_refuse": ("After refusing a draw", ("none", "may", "must")),
        "pairs": ("Matches", ("column", "anywhere", "none")),
        "four_of_a_kind": ("Four of a kind", ("off", -10, -20)),
        "call": ("Knocking", ("off", "instead-of-drawing", "after-turn")),
    },
    "hidden": _OF_EVERY_GAME | {"shedding": ("Getting rid of cards", ("none", "match", "snap"))},
}


class Field(NamedTuple):
    name: str
    label: str
    options: dict[str, str]  # labels, by value
    chosen: str
    of_the_game: bool = False  # whether it goes back to its default when another game is chosen


class SetupForm:
    """The `preset` table, changed by the `answers`. An answer that is not on offer gives way to the default.

    The opponents of the `first` table, which the command line set, stay on offer.
    """

    def __init__(self, preset: Table, first: Table, answers: Mapping[str, str]) -> None:
        self._preset, self._first, self._answers = preset, first, answers
        games = {name: sentence(form.title) for name, form in FORMS.items()}
        self._game = self._field("game", "Game", games, preset.arm.rules.game)
        is_the_preset = self._game.chosen == preset.arm.rules.game
        self._base = preset.arm.rules if is_the_preset else Rules(game=self._game.chosen)

    @cached_property
    def basics(self) -> list[Field]:
        rules, sizes = self._base, self._base.table_sizes
        players = str(min(self._preset.players, sizes[-1]))
        length = f"holes={rules.holes}" if rules.play_to == "off" else f"play_to={rules.play_to}"
        lengths = {each: _length_in_words(each) for each in (*_LENGTHS, length)}
        fields = [self._game, self._field("players", "Players, with you", {str(n): str(n) for n in sizes}, players)]
        if len(rules.form.family.endings) > 1:
            fields.append(self._rule_field("ending", "When somebody goes out", rules.form.family.endings))
        return [*fields, self._field("length", "Length", lengths, length)._replace(of_the_game=True)]

    @cached_property
    def opponents(self) -> list[Field]:
        """One field for them all and, if they are mixed, one for each."""
        offered, seats = self._offered_opponents, range(2, self._players + 1)
        labels = {value: _LEVELS.get(value, spec.label) for value, spec in offered.items()}
        values = {spec.label: value for value, spec in offered.items()}
        lineup = [values.get(spec.label, "ordinary") for spec in self._preset.lineup[1:]]
        lineup = (lineup + lineup[-1:] * len(seats))[: len(seats)]
        mixed = {_MIXED: "A mix"} if len(seats) > 1 else {}
        every = self._field("opponents", "Opponents", labels | mixed, _MIXED if len(set(lineup)) > 1 else lineup[0])
        each = [self._field(f"p{seat}", f"P{seat}", labels, usual) for seat, usual in zip(seats, lineup, strict=True)]
        return [every, *each] if every.chosen == _MIXED else [every]

    @cached_property
    def house_rules(self) -> list[Field]:
        rules = self._base
        offered = _HOUSE_RULES[rules.form.family.name].items()
        idle = ["jokers"] if rules.deck.is_numbered else []
        return [self._rule_field(key, *details) for key, details in offered if key not in idle]

    @property
    def has_a_coach(self) -> bool:
        return self._base.form.family.has_a_coach

    @property
    def other_rules(self) -> list[str]:
        """The rules that the command line set, and that the form does not show."""
        shown = {"holes", "play_to", *(field.name for field in self._fields())}
        return as_assignments({key: value for key, value in self._base.settings.items() if key not in shown})

    def table(self) -> Table:
        """The table that the form describes. Raises InputError if its rules do not go together."""
        chosen = {field.name: field.chosen for field in self._fields()}
        length, _, amount = chosen["length"].partition("=")
        typed = [(name, value) for name, value in chosen.items() if name in KEYS]
        rules = Rules(**overlaid(self._base.settings, read_settings([*typed, (length, amount)])))
        opponents = [self._offered_opponents[field.chosen] for field in self.opponents if field.chosen != _MIXED]
        return table_of(rules, opponents, self._players)

    def refuse_other_answers(self) -> None:
        """Refuse any answer that the form does not offer."""
        chosen = {field.name: field.chosen for field in self._fields()}
        for name, answer in self._answers.items():
            if chosen.get(name) != answer:
                raise InputError(f"The form does not offer {quoted(answer)} for {quoted(name)}.")

    def _fields(self) -> Iterator[Field]:
        for group in (self.basics, self.opponents, self.house_rules):
            yield from group

    @property
    def _players(self) -> int:
        return next(int(field.chosen) for field in self.basics if field.name == "players")

    @cached_property
    def _offered_opponents(self) -> dict[str, Spec]:
        """The family's levels, and the first table's own opponents if they can play this game."""
        family, first = self._base.form.family, self._first
        levels = {name: builtin_spec(name) for name in (*LEVELS, *([] if family.has_a_coach else ["search"]))}
        given = [spec for spec in dict.fromkeys(first.lineup[1:]) if spec.label not in levels]
        fit = given if family is first.arm.rules.form.family else []
        return levels | {f"given-{number}": spec for number, spec in enumerate(fit, start=1)}

    def _rule_field(self, key: str, label: str, usual: Sequence[Value]) -> Field:
        default = getattr(self._base, key)
        options = {str(value): sentence(self._in_words(key, value)) for value in (*usual, default)}
        return self._field(key, label, options, str(default))._replace(of_the_game=True)

    def _in_words(self, key: str, value: Value) -> str:
        changes_twos = key == "jokers" and self._base.model_copy(update={key: value}).jokers_changed_the_twos
        return KEYS[key].phrase(value) + (", and twos worth 2" if changes_twos else "")

    def _field(self, name: str, label: str, options: dict[str, str], default: str) -> Field:
        answer = self._answers.get(name)
        return Field(name, label, options, answer if answer is not None and answer in options else default)


def _length_in_words(setting: str) -> str:
    key, _, amount = setting.partition("=")
    return sentence(KEYS[key].phrase(int(amount))) if key == "holes" else f"Until a total passes {int(amount):,}"
