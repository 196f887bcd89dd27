"""Sentences about figures and their changes, each true of every table that it covers.

A statement starts in lower case and has no full stop, so that it can be joined to another. None holds more than three
ranges, which is six figures.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.measures import Measure
from golfstat.analysis.metrics import Metric
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.simulation import kinds_that_never_close
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import listed, sentence, spelled
from golfstat.report import names
from golfstat.report.numbers import amount, plural
from golfstat.rules.games import Form
from golfstat.runs.plan import FigureKey, Plan

MOST_WORDS = 55
MOST_RANGES = 3

_MOST_WORDS_FOR_SIZES = 6


def paragraph(*statements: str) -> str:
    """Statements as sentences. Empty ones are left out."""
    return " ".join(f"{sentence(statement)}." for statement in statements if statement)


def fullest(paragraphs: Iterable[str]) -> str:
    """The first of these that is short enough to say aloud, or else the shortest."""
    versions = list(paragraphs)
    return next((text for text in versions if len(text.split()) <= MOST_WORDS), min(versions, key=len))


@dataclass(frozen=True)
class Clause:
    """A template with an `{amount}` in it, and perhaps a `{way}`."""

    form: Form
    metric: Metric
    template: str
    ways: tuple[str, str] = ("fewer", "more")
    short_template: str = "{amount} {way}"  # for a second mention in one sentence
    values: Mapping[str, str] = field(default_factory=dict)

    def of_levels(self, figures: Sequence[Estimate], short: bool = False) -> str:
        text = amount([figure.value or 0 for figure in figures], self.metric, _are_exact(figures))
        return text if short else self._filled(self.template, text, "")

    def of_gaps(self, trend: Trend, keys: Sequence[FigureKey], short: bool = False) -> str:
        """The clause that states some gaps, which must all clearly go one way."""
        text = amount(trend.sizes(keys), self.metric, _are_exact([trend.gaps[key].estimate for key in keys]))
        way = self.ways[keys[0] in trend.rising]
        return self._filled(self.short_template if short else self.template, text, way)

    def _filled(self, template: str, text: str, way: str) -> str:
        return self.form.say(template, amount=text, s=plural(text), way=way, **self.values)


def say(plan: Plan, template: str, measure: Measure | None = None) -> str:
    """Fill in a template that has no amount."""
    return plan.form.say(template, **_values_for(plan, measure))


def level_clause(plan: Plan, measure: Measure) -> Clause:
    return Clause(plan.form, measure.metric, measure.wording.level, values=_values_for(plan, measure))


def change_clause(plan: Plan, measure: Measure) -> Clause:
    wording = measure.wording
    return Clause(plan.form, measure.metric, wording.change, wording.ways, values=_values_for(plan, measure))


def measured(result: RunAnalysis, measure: Measure) -> dict[FigureKey, Estimate]:
    """A measure's figures, at the tables where it has a value."""
    figures = ((key, result.estimates.get(key)) for key in measure.keys(result.plan.tables))
    return {key: figure for key, figure in figures if figure and figure.value is not None}


def where(plan: Plan, keys: Iterable[FigureKey]) -> str:
    """`among ordinary players at a table of four`, for figures among one kind of player."""
    places = list(keys)
    return f"among {names.kind(plan, places[0].among)} {names.at_tables(key.players for key in places)}"


def somewhere(trend: Trend) -> str:
    """The opening of a heading whose trend is not clear everywhere, and otherwise nothing."""
    if trend.is_everywhere:
        return ""
    return "among some players, " if trend.holds_for_whole_kinds else "at some tables, "


def never_closing(result: RunAnalysis) -> str:
    """That some kinds of player never ended a hole. It is empty if there are none."""
    who = [names.kind(result.plan, kind) for kind in kinds_that_never_close(result)]
    who = who if len(who) < MOST_RANGES else [f"{spelled(len(who))} kinds"]
    return f"{listed(who)} never {result.plan.form.say('{went_out}')} in these games" if who else ""


def earned_start(plan: Plan, mixes: str = "this mixes") -> str:
    """What must be said beside a figure of the first seat, if the start does not simply go round."""
    is_earned = any(arm.rules.start_is_earned for arm in plan.arms)
    return f"the start does not simply go round, so {mixes} moving first with having earned it" if is_earned else ""


def fewer_kinds(kinds: Sequence[str | None]) -> list[Sequence[str | None]]:
    """The first three kinds of player, and then the first two in case three take too long to tell."""
    return [kinds[:MOST_RANGES], kinds[:2]]


def state_levels(plan: Plan, clause: Clause, figures: Mapping[FigureKey, Estimate], kinds: Sequence[str | None]) -> str:
    """Some figures that all have values, with a range for each of these kinds of player."""
    by_kind = {kind: [key for key in figures if key.among == kind] for kind in plan.kinds if kind in kinds}
    shown = [keys for keys in by_kind.values() if keys]
    if len(shown) == 1:
        return f"{where(plan, shown[0])}, {clause.of_levels([figures[key] for key in shown[0]])}"
    parts = [
        f"{clause.of_levels([figures[key] for key in keys], short=index > 0)} {_among(plan, keys, 'measured')}"
        for index, keys in enumerate(shown)
    ]
    return f"{names.at_tables(plan.players)}, {listed(parts)}"


def state_trend(plan: Plan, clause: Clause, trend: Trend, kinds: Sequence[str | None] = (None,)) -> list[str]:
    """The gaps among these kinds of player, of whom there may be up to three."""
    if len(kinds) == 1:
        return _among_one_kind(plan, clause, trend.at(among=kinds[0]))
    by_kind = {kind: trend.at(among=kind) for kind in plan.kinds if kind in kinds}
    one_way = [part for part in by_kind.values() if part.direction in ("falls", "rises")]
    ranges = [
        f"{clause.of_gaps(part, part.clear, short=index > 0)} {_among(plan, part.clear, 'clear')}"
        for index, part in enumerate(one_way)
    ]
    everywhere = f"{names.at_tables(plan.players)}, " if all(part.is_everywhere for part in one_way) else ""
    statements = [everywhere + listed(ranges)] if ranges else []
    for direction, remark in (
        ("mixed", "it goes both ways, depending on the table size"),
        ("unclear", "there is no clear difference"),
        ("unmeasured", "it could not be measured"),
    ):
        if found := [names.kind(plan, kind) for kind, part in by_kind.items() if part.direction == direction]:
            statements.append(f"among {listed(found)} {remark}")
    return statements


def _among_one_kind(plan: Plan, clause: Clause, trend: Trend) -> list[str]:
    if not trend.clear:
        return [f"{where(plan, trend.gaps)} there is no clear difference"]
    if trend.is_everywhere:
        return [f"{where(plan, trend.gaps)}, {clause.of_gaps(trend, trend.clear)}"]
    groups = sorted(filter(None, (trend.falling, trend.rising)), key=len, reverse=True)
    parts = [
        f"{clause.of_gaps(trend, keys, short=index > 0)} {_at_some_tables(keys)}" for index, keys in enumerate(groups)
    ]
    rest = ["elsewhere there is no clear difference"] if len(trend.clear) < len(trend.gaps) else []
    return [f"among {names.kind(plan, trend.clear[0].among)}, {', but '.join(parts)}", *rest]


def _among(plan: Plan, keys: Sequence[FigureKey], quality: str) -> str:
    """`among experts`, and the table sizes if the figure does not hold at them all."""
    among = f"among {names.kind(plan, keys[0].among)}"
    return among if len(keys) == len(plan.players) else f"{among} ({quality} only {_at_some_tables(keys)})"


def _at_some_tables(keys: Sequence[FigureKey]) -> str:
    """The table sizes by name or, if that would take too long, by their number."""
    named = names.at_tables(key.players for key in keys)
    return named if len(named.split()) <= _MOST_WORDS_FOR_SIZES else f"at {spelled(len(keys))} table sizes"


def _values_for(plan: Plan, measure: Measure | None) -> dict[str, str]:
    """What a measure's templates may use as `{noun}` and, for one player's figure, as `{player}`."""
    if measure is None:
        return {}
    spec = plan.tables[0].lineup[measure.player - 1] if measure.player else None
    player = {"player": f"player {measure.player} ({names.one_player(spec)})"} if spec else {}
    return player | {"noun": plan.form.say(measure.wording.noun, **player)}


def _are_exact(figures: Iterable[Estimate]) -> bool:
    return all(figure.reach == 0 for figure in figures)
