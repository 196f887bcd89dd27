"""`report` and `runs`: the saved runs, and the page of one."""

from pathlib import Path

from golfstat.analysis.measures import measure_of
from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import read_metric
from golfstat.commands.result import Result
from golfstat.common.errors import InputError, option
from golfstat.common.files import is_sealed, sealed, typed_path, write_files
from golfstat.common.text import counted, listed, pick, printable
from golfstat.report.export import formats_of
from golfstat.report.parts import Pairs, Paragraph, Part, Pointer
from golfstat.rules.settings import Settings, as_assignments
from golfstat.runs.finding import find_run, saved_runs
from golfstat.runs.folder import REPORT
from golfstat.runs.manifest import Manifest
from golfstat.runs.plan import BASE, Plan
from golfstat.runs.run import Run, damage_to
from golfstat.simulation.progress import Progress

CHART_FORMATS = ("svg", "png", "pdf")
_NOT_HTML = (".pdf", ".png", ".svg", ".docx", ".xlsx", ".md", ".csv", ".json")


def load(run: str | Path | None = None, *, metric: str | None = None) -> Result:
    """The result of a saved run, by default the latest. Nothing is played. A comparison's answer goes by `metric`."""
    return _going_by(Result(Run.open(find_run(run))), metric)


def _going_by(result: Result, metric: str | None) -> Result:
    if metric is None:
        return result
    if not result.plan.baseline:
        raise InputError(f"{option('metric')} is for a comparison, and this run is a {result.plan.command}.")
    measure = measure_of(read_metric(metric))
    if not all(key in result.estimates for key in measure.keys(result.plan.tables)):
        raise InputError(f"This run has not measured {measure.name} in every arm.")
    return Result(result.run, measure.name)


def write_report(
    result: Result | str | Path | None = None,
    out: str | Path | None = None,
    *,
    charts: str | Path | None = None,
    chart_format: str = "svg",
    metric: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Write the HTML for a result or a run's folder, by default in that folder. Returns its path.

    `charts` names a folder in which to save each chart too.
    """
    result, progress = _going_by(result if isinstance(result, Result) else load(result), metric), progress or Progress()
    chart_format = pick(chart_format, CHART_FORMATS, "chart format")
    path = result.run.folder / REPORT if out is None else typed_path(out)
    if path.suffix.lower() in _NOT_HTML:
        raise InputError(
            f"The report is HTML, so {path.name} would not open. Name it .html; a browser can print it as PDF."
        )
    if result.run.holds(path):
        raise InputError(f"{path} is part of the run. Give the report another name.")
    with progress.busy("Drawing the report"):
        from golfstat.report.charts.pictures import missing_letters  # matplotlib is slow to load
        from golfstat.report.html import chart_files, render_run

        files = {path: sealed(render_run(result, result.report).encode())}
        if charts is not None:
            folder = typed_path(charts, "charts")
            files |= {folder / name: data for name, data in chart_files(result, result.report, chart_format)}
            # An SVG holds text, which its viewer draws.
            if chart_format != "svg" and (missing := missing_letters(result.report.page.charts.values())):
                advice = f"Use {option('chart_format', 'svg')}."
                progress.warn(f"No font here has the letters {missing}, so the charts show boxes for them. {advice}")
    write_files(files, replaceable=list(files) if force else [path] if out is None and is_sealed(path) else [])
    return path


def runs() -> Answer:
    """The runs that are saved in the runs folder and in this one, latest last."""
    records, parts, faults = [], list[Part](), list[object]()
    for folder, manifest in saved_runs().items():
        faults += [manifest] if isinstance(manifest, InputError) else damage_to(folder, manifest)
        if isinstance(manifest, InputError):
            continue
        plan = manifest.plan
        records.append(
            {
                "run": str(folder),
                "created": manifest.created.isoformat(timespec="seconds"),
                "command": plan.command,
                "arms": [arm.name for arm in plan.arms],
                "players": plan.players,
                "games": plan.games,
                "precision": plan.precision,
                "seed": plan.seed,
                "complete": manifest.complete,
                "among": [kind.name for kind in plan.among],
                "game": listed(dict.fromkeys(arm.rules.game for arm in plan.arms)),
                "rules": _house_rules(plan),
                "strategies": [spec.label for spec in plan.strategies],
            }
        )
        parts += [
            Pointer(f"{manifest.created.astimezone():%Y-%m-%d %H:%M} ", folder),
            Pairs([("", _in_brief(manifest))]),
        ]
    parts = parts or [Paragraph("No run is saved here yet. Make one with 'golfstat compare'.")]
    return answer(
        {"runs": records}, lambda: parts, formats_of(records), warnings=[printable(str(each)) for each in faults]
    )


def _house_rules(plan: Plan) -> Settings:
    """The rules that differ from the game's own in every arm. The arms' names give the rest."""
    first, *others = (arm.rules.settings for arm in plan.arms)
    return {
        key: value for key, value in first.items() if key != "game" and all(each.get(key) == value for each in others)
    }


def _in_brief(manifest: Manifest) -> str:
    plan, arms = manifest.plan, [arm.name for arm in manifest.plan.arms if arm.name != BASE]
    arms = [] if plan.command in ("study", "league") else arms
    named = " ".join([plan.command, *(arms if len(arms) <= 3 else [arms[0], "…", arms[-1]])])
    games = listed(dict.fromkeys(arm.rules.form.title for arm in plan.arms), most=3)
    house_rules = ", ".join(as_assignments(_house_rules(plan)))
    playing = [spec.label for spec in (plan.arms[0].strategies if plan.command == "study" else plan.strategies)]
    who = f"{listed(plan.players)} players ({listed(playing, most=3)})"
    goal = f"to a precision of {plan.precision:g}" if plan.is_open_ended else counted(plan.games, "game")
    state = f"{goal}, seed {plan.seed}{'' if manifest.complete else ', cut short'}"
    return printable(f"{named}: {games}{f' with {house_rules}' if house_rules else ''}; {who}; {state}")
