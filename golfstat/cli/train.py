"""The `train` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import JsonFormat, Text, option, rule_options, switch, with_options


@with_options(rule_options)
def train(
    players: Annotated[Text, option("--players", "N", "The table size to learn. Default: 4.")] = None,
    minutes: Annotated[Text, option("--minutes", "N", "How long to practise. Default: 1.")] = None,
    practice: Annotated[
        Text, option("--practice", "N", "Holes to practise, in place of --minutes. A seed then repeats it.")
    ] = None,
    against: Annotated[Text, option("--against", "SPEC", "Learn only to beat this strategy, not by self-play.")] = None,
    seed: Annotated[Text, option("--seed", "N", "The same seed gives the same result. Default: random.")] = None,
    out: Annotated[str, option("--out", "FILE", "Where to save the player. Default: expert.npz.")] = "expert.npz",
    force: Annotated[bool, switch("--force", "Replace that file.")] = False,
    format: JsonFormat = "table",
    **options: Any,
) -> None:
    """Give an expert longer practice, or train a challenger. Ctrl-C keeps the player so far.

    ```
    golfstat train --rule jokers=2 --players 2 --minutes 2 --out jokers.npz
    golfstat duel expert:weights=jokers.npz --rule jokers=2 --players 2
    ```
    """
    from golfstat.cli.output import console_for, print_data, read_format, tell, warn_of_surprises
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.json_output import as_json
    from golfstat.experiments.train import train as experiment
    from golfstat.report.commands.duel import cost_in_words
    from golfstat.report.terminal import show_text
    from golfstat.report.training import training_fields

    chosen = read_format(format, ("table", "json"))
    options |= {"players": players, "minutes": minutes, "practice": practice, "against": against, "seed": seed}
    done = experiment(out=out, force=force, progress=TerminalProgress(), **options)
    warn_of_surprises(done.trained.rules)
    cost, console = done.strokes_lost, console_for(chosen)
    if chosen == "json":
        print_data(as_json(training_fields(done)))
    practised = f"After {done.holes:,} holes of practice (seed {done.seed})"
    told = f"among {done.opponent} players it {cost_in_words(cost, cost.excludes(0))}, over {cost.n:,} fresh holes"
    show_text(console, f"{practised}, {told if cost.n else 'Ctrl-C stopped the duel that measures it'}.", "bold")
    tell(
        console, f"Saved in {done.path}. Play it, under the same rules and --players, as", f"expert:weights={done.path}"
    )
    if not (done.complete and cost.n):
        raise typer.Exit(130)
