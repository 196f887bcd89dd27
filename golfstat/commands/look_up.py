"""`rules` and `strategies`: what is there to choose from?"""

from typing import Any, Unpack

from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import Typed, read_players
from golfstat.common.text import listed, sentence
from golfstat.report.parts import Pairs, Paragraph, Part
from golfstat.rules.effects import surprises_in
from golfstat.rules.files import as_toml
from golfstat.rules.games import FORMS, Form
from golfstat.rules.key_types import Value
from golfstat.rules.keys import KEYS, TABLES
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.rules.prose import describe
from golfstat.strategies.catalog import PARAMETERS, STRATEGIES


def rules(*, players: Typed = None, **keywords: Unpack[RuleOptions]) -> Answer:
    """One game in plain words or, if no option names one, the games and house rules on offer."""
    game = chosen_rules(keywords)
    sizes = game.table_sizes if players is None else read_players(players)
    packs, told, title = (
        {size: game.packs_for(size) for size in sizes},
        describe(game, sizes),
        sentence(game.form.title),
    )
    fields = {
        "rules": game.model_dump(),
        "description": told,
        "packs": packs,
        "games": [{"name": name, "summary": _summary(form)} for name, form in FORMS.items()],
        "keys": [{"name": name, "meaning": key.meaning, "takes": key.choices} for name, key in KEYS.items()],
    }
    markdown = "\n".join([f"**{title}**", "", *(f"- **{heading}.** {text}" for heading, text in told.items()), ""])
    is_named = players is not None or any(keywords.values())
    parts: list[Part] = [Paragraph(f"{title}\n", "bold"), Pairs(told.items())] if is_named else _choices()
    return answer(
        fields,
        lambda: parts,
        {"toml": lambda: as_toml(game), "markdown": lambda: markdown},
        warnings=surprises_in(game),
    )


def _choices() -> list[Part]:
    keys = {name: f"{key.meaning} Takes {key.choices}.{_default(name)}" for name, key in KEYS.items() if name != "game"}
    return [
        Paragraph("Games, as in --game nine\n", "bold"),
        Pairs((name, _summary(form)) for name, form in FORMS.items()),
        Paragraph("\nHouse rules, as in --rule jokers=2\n", "bold"),
        Pairs((name, text) for name, text in keys.items() if KEYS[name].applies_to("six")),
        Paragraph("\nFor the games with hidden cards\n", "bold"),
        Pairs((name, text) for name, text in keys.items() if not KEYS[name].applies_to("six")),
        Paragraph("\nTo read a game in plain words: golfstat rules --game six"),
        Paragraph("For a file to edit: golfstat rules --format toml"),
    ]


def _summary(form: Form) -> str:
    folk_names = [name.replace("-", " ").title() for name in form.folk_names]
    return form.summary + (f" Also called {listed(folk_names)}." if folk_names else "")


def _default(name: str) -> str:
    varies = any(name in form.defaults for form in FORMS.values())
    return "" if name in TABLES else f" Default: {getattr(Rules(), name)}{', or by game' if varies else ''}."


def strategies() -> Answer:
    """The strategies that can play, and the habits that can be changed."""
    from golfstat.report.export import formats_of  # it loads polars, which `rules` does not need

    records = [
        {"name": name, "summary": each.summary, "parameters": dict(each.defaults)} for name, each in STRATEGIES.items()
    ]
    parameters: list[dict[str, Any]] = [
        {
            "name": name,
            "meaning": key.meaning,
            "takes": key.choices,
            "strategies": list(_defaults(name)),
            "families": _families(name),
        }
        for name, key in PARAMETERS.items()
    ]
    parts: list[Part] = [
        Pairs(
            (name, each.summary + (f" With hidden cards: {each.with_hidden_cards}" if each.with_hidden_cards else ""))
            for name, each in STRATEGIES.items()
        ),
        Paragraph("\nParameters, as in --strategy ordinary:wait=never,lead=4\n", "bold"),
        Pairs((each["name"], _in_words(each["name"])) for each in parameters),
        Paragraph("\nTo write your own: golfstat strategies --template > mybot.py"),
    ]
    return answer({"strategies": records, "parameters": parameters}, lambda: parts, formats_of(records))


def _defaults(parameter: str) -> dict[str, Value]:
    """By the strategies that have it."""
    return {name: each.defaults[parameter] for name, each in STRATEGIES.items() if parameter in each.defaults}


def _families(parameter: str) -> list[str]:
    return list(
        dict.fromkeys(form.family.name for game, form in FORMS.items() if PARAMETERS[parameter].applies_to(game))
    )


def _in_words(parameter: str) -> str:
    key, defaults, families = PARAMETERS[parameter], _defaults(parameter), _families(parameter)
    usual, games = next(iter(defaults.values())), f"with {families[0]} cards" if len(families) == 1 else "in any game"
    others = "".join(f"; {value} for {name}" for name, value in defaults.items() if value != usual)
    return f"For {listed(defaults)}, {games}. {key.meaning} Takes {key.choices}. Default: {usual}{others}."
