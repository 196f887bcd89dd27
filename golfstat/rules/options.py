"""The options that say what game is played, and reading them into settings."""

from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import Any, TypedDict

from golfstat.common.errors import InputError, option
from golfstat.common.text import assignments, suggestion
from golfstat.rules.files import read_rules_file
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, as_assignments, overlaid, read_settings

_OWN_OPTION = ("game", "ending", "holes")


class RuleOptions(TypedDict, total=False):
    """The keywords that choose the rules. `rules` overrides the game's defaults, and the others override `rules`."""

    game: str | int | None
    ending: str | None
    holes: int | str | None
    rule: str | Sequence[str] | Mapping[str, object] | None
    rules: Rules | str | Path | list[str] | None


def chosen_rules(options: RuleOptions) -> Rules:
    """The rules that some keywords choose. A keyword that is not a rule option is refused."""
    refuse_unknown(options, RuleOptions.__optional_keys__)
    return Rules(**chosen_settings(options))


def chosen_settings(options: RuleOptions) -> Settings:
    given: list[tuple[str, object]] = [(key, options.get(key)) for key in _OWN_OPTION]
    typed = [(key, value) for key, value in given if value is not None]
    rule = options.get("rule") or []
    if isinstance(rule, Mapping):
        typed += rule.items()
    else:
        typed += [pair for text in as_list(rule) for pair in assignments(text)]
    return overlaid(_settings_from(options.get("rules")), read_settings(typed))


def rule_arguments(settings: Settings) -> list[str]:
    """The options that give these settings again, with no file."""
    arguments = []
    for text in as_assignments(settings):
        key, _, value = text.partition("=")
        arguments += [f"--{key}", value] if key in _OWN_OPTION else ["--rule", text]
    return arguments


def as_list(typed: Any) -> list[Any]:
    return list(typed) if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]


def _settings_from(source: Rules | str | Path | list[str] | None) -> Settings:
    if isinstance(source, list):  # as the command line gives it, so that a second file is not quietly dropped
        if len(source) > 1:
            advice = f"To compare them, run: golfstat compare {' '.join(source)}"
            raise InputError(f"{option('rules')} takes one file. {advice}")
        source = source[0] if source else None
    if source is None:
        return {}
    return source.settings if isinstance(source, Rules) else read_rules_file(Path(source))


def refuse_unknown(options: Mapping[str, object], known: Set[str]) -> None:
    for name in options.keys() - known:
        hint = f" A house rule goes in rule={{'{name}': …}}." if name in KEYS else suggestion(name, known)
        raise TypeError(f"Unknown keyword '{name}'.{hint}")
