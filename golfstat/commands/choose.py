"""`choose`: which Golf should we play?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from golfstat.analysis.metrics import SECONDS_A_TURN
from golfstat.choosing.candidates import field_of
from golfstat.choosing.choice import Choice
from golfstat.choosing.profile import TRAITS, Profiler
from golfstat.choosing.report import choice_report
from golfstat.choosing.search import ranked
from golfstat.choosing.wishes import read_wishes
from golfstat.commands.answer import Answer
from golfstat.commands.options import Strategies, Typed, read_games, read_one_table, read_specs, read_workers
from golfstat.commands.run import DEFAULT_GAMES
from golfstat.common.errors import InputError, option
from golfstat.common.files import as_data, claim_file, typed_path, write_files
from golfstat.common.text import command_line, number, quoted
from golfstat.report.export import output_of
from golfstat.report.parts import Pointer
from golfstat.rules.arms import GivenArm, flattened, read_arms
from golfstat.rules.effects import surprises_in
from golfstat.rules.files import as_toml
from golfstat.rules.games import FORMS
from golfstat.rules.options import RuleOptions, as_list, chosen_settings, refuse_unknown, rule_arguments
from golfstat.runs.plan import read_seed
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials

MAX_GAMES = 10**7
MAX_PACE = 600

_PAGE = Path("choose.html")
_GAMES_OF_SLOW_PLAYERS = 2_000


def choose(
    *arms: GivenArm | Sequence[GivenArm],
    vary: str | Sequence[str] = (),
    want: str | Sequence[str] = (),
    among: Strategies = None,
    pace: float | str | None = None,
    players: Typed = None,
    games: Typed = None,
    seed: Typed = None,
    workers: Typed = None,
    save_rules: str | Path | None = None,
    report: bool = False,
    out: str | Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Answer:
    """Which Golf should we play? `choose(players=3, vary="holes=1..9", want=["minutes<=20", "novice_wins=max"])`."""
    refuse_unknown(options, {*RuleOptions.__optional_keys__, *choose.__annotations__} - {"options", "arms", "return"})
    wishes, settings, progress = read_wishes(as_list(want)), chosen_settings(options), progress or Progress()
    size = read_one_table(players, FORMS[settings.get("game", "six")].usual_players)
    settings = {"game": "six"} | settings if options.get("rules") else settings
    field = field_of(read_arms(flattened(arms)), as_list(vary), settings, size)
    if "comebacks" in (wish.trait for wish in wishes.each) and all(each.rules.holes == 1 for each in field.candidates):
        raise InputError("A game of one hole has no halfway, and so no comebacks to wish for.")
    spec, *others = read_specs(among)
    if others:
        raise InputError(f"{option('among')} takes one kind of player here.")
    spec.refuse_idle_habits([each.rules for each in field.candidates])
    for candidate in field.candidates:
        spec.refuse_if_unfit(candidate.rules, size)
    usual = DEFAULT_GAMES if spec.effort == 1 else _GAMES_OF_SLOW_PLAYERS
    sample, threads = read_games(usual if games is None else games, most=MAX_GAMES), read_workers(workers)
    seconds, seed = _read_pace(pace), read_seed(seed)
    page, rules_file = _claimed(out, report, save_rules, force)

    with InProcess(1 if spec.source else threads or usable_cores()) as pool:
        profiler = Profiler(Trials(seed, pool, progress), size, spec, seconds)
        profiler.prepare(field.candidates, threads)
        profiles = ranked(profiler, field.candidates, wishes, sample)
    choice = Choice(profiles, wishes, field, size, spec, seconds, sample, seed)
    told, winner = choice_report(choice), choice.first.candidate.rules
    progress.warn_of_the_answer(told.warnings)
    files = {rules_file: as_toml(winner).encode()} if rules_file else {}
    if page:
        with progress.busy("Drawing the report"):
            from golfstat.report.html import render  # matplotlib is slow to load

            files[page] = render("choice.html.j2", told, choice=choice, traits=TRAITS).encode()
    write_files(files, list(files) if force else [])
    pointers = [*([Pointer("Report:", page)] if page else []), *_next_steps(choice, rules_file)]
    output = replace(output_of(told), pointers=pointers, warnings=[*told.warnings, *surprises_in(winner)])
    return Answer(as_data(told.fields()), output)


def _read_pace(typed: float | str | None) -> float:
    seconds = number(str(SECONDS_A_TURN if typed is None else typed).removesuffix("s"))
    if seconds is None or not 0 < round(seconds, 2) <= MAX_PACE:
        raise InputError(f"{option('pace')} is in seconds, above 0 and up to {MAX_PACE}, not {quoted(typed)}.")
    return float(round(seconds, 2))


def _claimed(
    out: str | Path | None, report: bool, save_rules: str | Path | None, force: bool
) -> tuple[Path | None, Path | None]:
    """The page and the rules file, if they are wanted. One that cannot be written is refused before any play."""
    page = typed_path(out) if out is not None else _PAGE if report else None
    rules_file = None if save_rules is None else typed_path(save_rules, "save_rules")
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{option('out')} names the report, which is HTML, so {page.name} would not open.")
    if page and rules_file and page.resolve() == rules_file.resolve():
        raise InputError(f"{page} cannot be both the report and the rules file.")
    for path, name in ((page, "out"), (rules_file, "save_rules")):
        if path:
            claim_file(path, force, name)
    return page, rules_file


def _next_steps(choice: Choice, rules_file: Path | None) -> list[Pointer]:
    settings = choice.first.candidate.rules.settings
    named: Sequence[str | Path] = ["--rules", rules_file] if rules_file else rule_arguments(settings)
    table = [*named, "--players", str(choice.players)]
    steps = {"A guide to print:": "guide", "A score sheet:": "sheet", "Try it:": "play --web"}
    return [
        *([Pointer("Its rules:", rules_file)] if rules_file else []),
        *(Pointer(label, command_line([*words.split(), *table])) for label, words in steps.items()),
    ]
