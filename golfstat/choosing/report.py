"""The report of `choose`: the profiles side by side, as a table, as charts and as data."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import polars as pl

import golfstat
from golfstat.analysis.metrics import SECONDS_A_DEAL
from golfstat.choosing import wording
from golfstat.choosing.choice import Choice
from golfstat.choosing.profile import HABITS, TRAITS, Profile
from golfstat.choosing.search import FINALISTS
from golfstat.choosing.wishes import Wish
from golfstat.common.text import counted, listed, sentence
from golfstat.report import names, numbers
from golfstat.report.charts.model import PERCENT, Chart, Panel, Point
from golfstat.report.numbers import Cell
from golfstat.report.parts import SCORING, Finding, Page, Report, TextTable
from golfstat.report.statements import paragraph
from golfstat.report.tables import figure_table
from golfstat.rules.prose import describe
from golfstat.runs.plan import BASE

_PANELS = 3
_SHOWN_FIRST = ("minutes", "novice_wins", "comebacks", *HABITS)


def choice_report(choice: Choice) -> Report:
    answer, warnings = wording.answer(choice), list(wording.warnings(choice))
    finalists, first = choice.profiles[:FINALISTS], choice.first
    who = "the finalists" if len(choice.profiles) > FINALISTS else "each figure"
    return Report(
        title="Which Golf should we play?",
        setting=names.setting([each.candidate.rules for each in choice.profiles]),
        answer=answer,
        scope=f"{SCORING} The players are computer models, not records of people. {_pace(choice)}",
        sample=f"{counted(choice.games, 'fresh game')} for {who}, seed {choice.seed}.",
        summary=[_brief_table(choice, finalists)],
        warnings=warnings,
        lay_out=lambda: Page(_glance(choice, finalists), _findings(choice, finalists), [_full_table(choice)]),
        rules=lambda: {first.candidate.name: describe(first.candidate.rules, [choice.players])},
        fields=lambda: _fields(choice, answer, warnings),
        records=lambda: _records(choice.profiles),
        afterwords=wording.left_out(choice),
    )


def _pace(choice: Choice) -> str:
    return f"A turn takes {choice.pace:g} seconds, and a hole {SECONDS_A_DEAL} more to deal and score."


def _traits(choice: Choice) -> list[str]:
    """Those that were asked about come first."""
    return list(dict.fromkeys([*(wish.trait for wish in choice.wishes.each), *_SHOWN_FIRST, *TRAITS]))


def _label(profile: Profile) -> str:
    name = profile.candidate.rules.game if profile.candidate.name == BASE else profile.candidate.name
    return re.sub(r"\b(game|ending)=", "", name).replace(",", ", ")


def _short_labels(profiles: Sequence[Profile]) -> tuple[str, list[str]]:
    """A heading, and a label for each. Where all set the same keys, those go in the heading."""
    names = [each.candidate.name for each in profiles]
    keys = {re.sub("=[^,]*", "", name) if "=" in name else "" for name in names}
    if len(keys) > 1 or "" in keys:
        return "Candidate", list(map(_label, profiles))
    return keys.pop().replace(",", ", "), [", ".join(re.findall("=([^,]*)", name)) for name in names]


def _verdict(choice: Choice, profile: Profile) -> str:
    if choice.wishes.missed_by(profile):
        return "Misses a wish"
    return "Dull play pays" if profile.pays else "Fits" if choice.wishes.bounds else "No dull gain seen"


def _cell(profile: Profile, trait: str) -> Cell:
    is_clear = trait in profile.pays
    return Cell(profile.figures[trait], TRAITS[trait].metric, TRAITS[trait].is_a_gain, is_clear)


def _brief_table(choice: Choice, profiles: Sequence[Profile]) -> TextTable:
    """To fit a terminal, the intervals have a row of their own."""
    traits, groups = _traits(choice), dict[str, list[list[str]]]()
    heading, labels = _short_labels(profiles)
    for label, profile in zip(labels, profiles, strict=True):
        cells = (_cell(profile, trait) for trait in traits)
        texts = [numbers.bare(*cell[:3], digits=1) + ("*" if cell.clear else " ") for cell in cells]
        groups.setdefault(_verdict(choice, profile), []).append([label, *texts])
    reaches = (max(each.figures[trait].reach or 0 for each in profiles) for trait in traits)
    widest = [
        f"±{math.ceil(10 * reach * numbers.scale_of(TRAITS[trait].metric)) / 10} " if reach else f"{numbers.UNKNOWN} "
        for trait, reach in zip(traits, reaches, strict=True)
    ]
    hidden = len(choice.profiles) - len(profiles)
    note = f"Gains and edges are in strokes a hole. * marks a dull habit that clearly pays. {_pace(choice)}"
    return TextTable(
        [heading, *(TRAITS[trait].title for trait in traits)],
        [*groups.values(), [["Widest interval", *widest]]],
        note=note + (f" The page and the JSON have {counted(hidden, 'more candidate')}." if hidden else ""),
        headings=[*groups, ""],
        widest_label=20,
    ).narrowed()


def _full_table(choice: Choice) -> TextTable:
    traits = _traits(choice)
    rows: list[list[str | Cell]] = [
        [
            _label(each),
            listed([wish.text for wish in choice.wishes.missed_by(each)] or ["none"]),
            *(_cell(each, trait) for trait in traits),
            f"{each.games:,}",
        ]
        for each in choice.profiles
    ]
    header = ["Candidate", "Wishes missed", *(TRAITS[trait].title for trait in traits), "Games"]
    return figure_table(header, [rows], labels=2, title="Every candidate, best first")


def _axis(trait: str) -> str:
    metric = TRAITS[trait].metric
    return PERCENT if metric.is_rate else "Strokes a hole" if TRAITS[trait].is_a_gain else sentence(metric.unit)


def _panel(choice: Choice, profiles: Sequence[Profile], trait: str) -> Panel:
    metric, signed, points = TRAITS[trait].metric, TRAITS[trait].is_a_gain, []
    for name, each in zip(_short_labels(profiles)[1], profiles, strict=True):
        figure, series = each.figures[trait], _verdict(choice, each)
        text, label = numbers.figure(figure, metric), numbers.bare(figure, metric, signed, digits=1)
        points.append(Point(series, name, figure, text, label, group=series))
    order = list(dict.fromkeys(point.group for point in points))
    points.sort(key=lambda point: order.index(point.group))
    limits = [wish.limit for wish in choice.wishes.bounds if wish.trait == trait and wish.limit is not None]
    return Panel(TRAITS[trait].title, points, "", _axis(trait), "rows", numbers.scale_of(metric), limits=limits)


def _chart(choice: Choice, name: str, title: str, panels: Sequence[Panel], what: str) -> Chart:
    caption = "A dashed line is a limit that you set." if any(panel.limits for panel in panels) else ""
    keys = _short_labels(choice.profiles[:FINALISTS])[0]
    what += "" if keys == "Candidate" or panels[0].shape == "scatter" else f", by {listed(keys.split(', '))}"
    subtitle = f"{what}, among {wording.table_of(choice)}"
    return Chart(name, sentence(title), caption, panels, _records(choice.profiles), False, False, subtitle)


def _glance(choice: Choice, profiles: Sequence[Profile]) -> Chart:
    game, fitting, count = wording.game_of(choice.first), len(choice.fitting), len(choice.profiles)
    if not choice.wishes.each:
        shortest, longest = (choice.best_for(Wish("", "minutes", way)).figures["minutes"] for way in (-1, 1))
        minutes = numbers.amount([shortest.value or 0, longest.value or 0], TRAITS["minutes"].metric)
        title = f"a game takes {minutes} minutes"
    elif choice.first not in choice.fitting:
        title = f"{game} led the search, and misses a wish"
    elif choice.wishes.bounds:
        verb = "fits:" if fitting == 1 else "fit, led by"
        title = f"of {counted(count, 'candidate')}, {fitting} {verb} {game}"
    else:
        title = f"{game} leads {counted(count, 'candidate')}"
    panels = [_panel(choice, profiles, trait) for trait in _traits(choice)[:_PANELS]]
    return _chart(choice, "candidates", title, panels, "Each candidate" if count == len(profiles) else "The finalists")


def _findings(choice: Choice, profiles: Sequence[Profile]) -> list[Finding]:
    broken, count = len(choice.broken), counted(len(choice.profiles), "candidate")
    heading = f"Racing or stalling clearly pays in {broken or 'none'} of {count}"
    text = paragraph(
        "one player either ends each hole at the first chance, or never does",
        "a gain that is clearly above 0 means that the rules reward dull play",
    )
    habits = _chart(choice, "habits", heading, [_panel(choice, profiles, each) for each in HABITS], "What each gains")
    charts = [] if set(HABITS) <= set(_traits(choice)[:_PANELS]) else [habits]
    return [*([_trade_off(choice, *pair)] if (pair := choice.trade_off) else []), Finding(heading, text, charts)]


def _trade_off(choice: Choice, across: Wish, up: Wish) -> Finding:
    heading = sentence(f"{TRAITS[across.trait].title.lower()} and {TRAITS[up.trait].title.lower()} pull apart")
    ends = [choice.best_for(wish, across, up) for wish in (across, up)]
    text = paragraph(
        *(
            f"in {wording.game_of(each)}, {wording.level(each, across.trait)} and {wording.level(each, up.trait)}"
            for each in ends
        )
    )
    wide, tall = (TRAITS[wish.trait] for wish in (across, up))
    points = [
        Point(
            _verdict(choice, each),
            round((each.figures[across.trait].value or 0) * numbers.scale_of(wide.metric), 2),
            each.figures[up.trait],
            f"{numbers.figure(each.figures[up.trait], tall.metric)} for {_label(each)}",
            is_starred=each is choice.first,
        )
        for each in choice.measured_for(across, up)
    ]
    at_title = wide.title + (", %" if wide.metric.is_rate else "")
    panel = replace(_panel(choice, ends, up.trait), points=points, at_title=at_title, shape="scatter")
    return Finding(
        heading, text, [_chart(choice, "trade-off", heading, [panel], "Each candidate, with a star for the first")]
    )


def _records(profiles: Sequence[Profile]) -> pl.DataFrame:
    rows = [
        {"candidate": each.candidate.name, "figure": trait, **figure.fields}
        for each in profiles
        for trait, figure in each.figures.items()
    ]
    return pl.DataFrame(rows, infer_schema_length=None)


def _fields(choice: Choice, answer: str, warnings: Sequence[str]) -> dict[str, Any]:
    level = choice.level_with_the_first
    candidates = [
        {
            "name": each.candidate.name,
            "rules": each.candidate.rules.model_dump(),
            "meets": not choice.wishes.missed_by(each),
            "misses": [wish.text for wish in choice.wishes.missed_by(each)],
            "too_close": [wish.text for wish in choice.close_calls(each)],
            "pays": list(each.pays),
            "level_with_first": any(each is other for other in level),
            "profile": {trait: figure.fields for trait, figure in each.figures.items()},
        }
        for each in choice.profiles
    ]
    return {
        "command": "choose",
        "version": golfstat.__version__,
        "answer": answer,
        "warnings": warnings,
        "seed": choice.seed,
        "players": choice.players,
        "among": choice.among.label,
        "pace": choice.pace,
        "games": choice.games,
        "wishes": [wish.text for wish in choice.wishes.each],
        "left_out": {"cannot_be_dealt": len(choice.field.undealt), "same_game": choice.field.twins},
        "candidates": candidates,
    }
