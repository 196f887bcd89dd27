"""The form for a new game. Every answer is one of a list, so a page can name no file and no Python strategy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from golfstat.common.errors import InputError
from golfstat.common.text import assignments, quoted, sentence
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

    Each field offers only what can be dealt with the answers before it. The opponents of the `first` table, which the
    command line set, stay on offer.
    """

    def __init__(self, preset: Table, first: Table, answers: Mapping[str, str]) -> None:
        self._preset, self._first, self._answers, self._chosen = preset, first, answers, dict[str, str]()
        game = answers.get("game", "") if answers.get("game") in FORMS else preset.arm.rules.game
        self._base = preset.arm.rules if game == preset.arm.rules.game else Rules(game=game)
        self._chosen["game"] = game
        games = Field("game", "Game", {name: sentence(form.title) for name, form in FORMS.items()}, game)
        self.basics, self.opponents = [games, *self._basics()], list(self._opponents())
        offered = _HOUSE_RULES[self._base.form.family.name].items()
        self.house_rules = [self._rule_field(key, *details) for key, details in offered]

    def _basics(self) -> Iterator[Field]:
        rules, sizes = self._base, self._base.table_sizes
        yield self._field(
            "players", "Players, with you", {str(n): str(n) for n in sizes}, str(min(self._preset.players, sizes[-1]))
        )
        yield self._rule_field("ending", "When somebody goes out", rules.form.family.endings)
        length = f"holes={rules.holes}" if rules.play_to == "off" else f"play_to={rules.play_to}"
        lengths = {each: _length_in_words(each) for each in (*_LENGTHS, length)}
        yield self._field("length", "Length", lengths, length)._replace(of_the_game=True)

    def _opponents(self) -> Iterator[Field]:
        """One field for them all and, if they are mixed, one for each."""
        offered, seats = self._offered_opponents, range(2, int(self._chosen["players"]) + 1)
        labels = {value: _LEVELS.get(value, spec.label) for value, spec in offered.items()}
        values = {spec.label: value for value, spec in offered.items()}
        lineup = [values.get(spec.label, "ordinary") for spec in self._preset.lineup[1:]]
        lineup = (lineup + lineup[-1:] * len(seats))[: len(seats)]
        mixed = {_MIXED: "A mix"} if len(seats) > 1 else {}
        yield self._field("opponents", "Opponents", labels | mixed, _MIXED if len(set(lineup)) > 1 else lineup[0])
        for seat, usual in zip(seats, lineup, strict=True) if self._chosen["opponents"] == _MIXED else ():
            yield self._field(f"p{seat}", f"P{seat}", labels, usual)

    @property
    def other_rules(self) -> list[str]:
        """The rules that the command line set, and that the form does not show."""
        shown = {"holes", "play_to", *self._chosen}
        return as_assignments({key: value for key, value in self._base.settings.items() if key not in shown})

    def table(self) -> Table:
        return self._table_of(self._chosen)

    def refuse_other_answers(self) -> None:
        """Refuse any answer that the form does not offer."""
        labels = {field.name: field.label for field in (*self.basics, *self.opponents, *self.house_rules)}
        for name, answer in self._answers.items():
            if self._chosen.get(name) != answer:
                raise InputError(f"The form does not offer {quoted(answer)} for {quoted(labels.get(name, name))}.")

    def _table_of(self, chosen: Mapping[str, str]) -> Table:
        """Whatever is not yet chosen is as in the game's own rules, among ordinary players."""
        typed = [(name, value) for name, value in chosen.items() if name in KEYS]
        typed += assignments(chosen["length"]) if "length" in chosen else []
        rules = Rules(**overlaid(self._base.settings, read_settings(typed)))
        seated = [value for name, value in chosen.items() if re.fullmatch(r"opponents|p\d+", name) and value != _MIXED]
        return table_of(
            rules, [self._offered_opponents[each] for each in seated or ["ordinary"]], int(chosen["players"])
        )

    def _can_be_dealt(self, name: str, value: str) -> bool:
        with suppress(InputError):
            return bool(self._table_of(self._chosen | {name: value}))
        return False

    @cached_property
    def _offered_opponents(self) -> dict[str, Spec]:
        """The levels, and the first table's own opponents if they play this family of games."""
        levels, first = {name: builtin_spec(name) for name in LEVELS}, self._first
        given = [spec for spec in dict.fromkeys(first.lineup[1:]) if spec.label not in levels]
        fit = given if self._base.form.family is first.arm.rules.form.family else []
        return levels | {f"given-{number}": spec for number, spec in enumerate(fit, start=1)}

    def _rule_field(self, key: str, label: str, usual: Sequence[Value]) -> Field:
        default = getattr(self._base, key)
        options = {str(value): sentence(self._in_words(key, value)) for value in (*usual, default)}
        return self._field(key, label, options, str(default))._replace(of_the_game=True)

    def _in_words(self, key: str, value: Value) -> str:
        changes_twos = key == "jokers" and self._base.model_copy(update={key: value}).jokers_changed_the_twos
        return KEYS[key].phrase(value) + (", and twos worth 2" if changes_twos else "")

    def _field(self, name: str, label: str, options: Mapping[str, str], default: str) -> Field:
        offered = {value: text for value, text in options.items() if self._can_be_dealt(name, value)}
        wanted = (self._answers.get(name, default), default, "ordinary", *offered)
        self._chosen[name] = next(value for value in wanted if value in offered)
        return Field(name, label, offered, self._chosen[name])


def _length_in_words(setting: str) -> str:
    key, _, amount = setting.partition("=")
    return sentence(KEYS[key].phrase(int(amount))) if key == "holes" else f"Until a total passes {int(amount):,}"
