"""The games and rules on offer, and one game described."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from golfstat.common.text import listed, sentence
from golfstat.report.terminal import show_pairs, show_text
from golfstat.rules.games import FORMS, Form
from golfstat.rules.keys import KEYS, TABLES
from golfstat.rules.model import Rules
from golfstat.rules.prose import describe


def show_choices(console: Console) -> None:
    show_text(console, "Games, as in --game nine\n", "bold")
    show_pairs(console, {name: _summary(form) for name, form in FORMS.items()})
    show_text(console, "\nHouse rules, as in --rule jokers=2\n", "bold")
    keys = {name: f"{key.meaning} Takes {key.choices}.{_default(name)}" for name, key in KEYS.items() if name != "game"}
    show_pairs(console, {name: text for name, text in keys.items() if KEYS[name].applies_to("six")})
    show_text(console, "\nFor the games with hidden cards\n", "bold")
    show_pairs(console, {name: text for name, text in keys.items() if not KEYS[name].applies_to("six")})
    show_text(
        console,
        "\nTo read a game in plain words: golfstat rules --game six\nFor a file to edit: golfstat rules --format toml",
    )


def show_game(console: Console, rules: Rules, players: Sequence[int]) -> None:
    show_text(console, f"{sentence(rules.form.title)}\n", "bold")
    show_pairs(console, describe(rules, players))


def as_markdown(rules: Rules, players: Sequence[int]) -> str:
    items = [f"- **{heading}.** {text}" for heading, text in describe(rules, players).items()]
    return "\n".join([f"**{sentence(rules.form.title)}**", "", *items, ""])


def fields(rules: Rules, players: Sequence[int]) -> dict[str, Any]:
    return {
        "rules": rules.model_dump(),
        "description": describe(rules, players),
        "packs": {size: rules.packs_for(size) for size in players},
        "games": [{"name": name, "summary": _summary(form)} for name, form in FORMS.items()],
        "keys": [{"name": name, "meaning": key.meaning, "takes": key.choices} for name, key in KEYS.items()],
    }


def _summary(form: Form) -> str:
    folk = (
        f" Also called {listed(name.replace('-', ' ').title() for name in form.folk_names)}." if form.folk_names else ""
    )
    return form.summary + folk


def _default(name: str) -> str:
    if name in TABLES:
        return ""
    varies = any(name in form.defaults for form in FORMS.values())
    return f" Default: {getattr(Rules(), name)}{', or by game' if varies else ''}."
