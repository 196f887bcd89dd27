"""The `rules` command."""

from typing import Annotated, Any, cast

import typer

from golfstat.cli.options import Text, option, rule_options, with_options

FORMATS = ("table", "toml", "json", "markdown")


@with_options(rule_options)
def rules(
    file: Annotated[
        Text, typer.Argument(metavar="FILE", help="A rules file, as with --rules.", show_default=False)
    ] = None,
    players: Annotated[Text, option("--players", "N", "Table sizes to give the packs for. Default: all.")] = None,
    format: Annotated[
        str, option("--format", "NAME", "table (default), toml, json or markdown.", words=FORMATS)
    ] = "table",
    **options: Any,
) -> None:
    """List the games and house rules, or read your own game back in plain words.

    With any rule option it describes that game. With `--format toml` it prints a file to edit.

    ```
    golfstat rules
    golfstat rules --game nine --rule jokers=2
    golfstat rules --format toml > ours.toml
    golfstat rules ours.toml
    ```
    """
    from golfstat.cli.output import console_for, print_data, read_format, warn_of_surprises
    from golfstat.common.json_output import as_json
    from golfstat.experiments.parse_numbers import read_players
    from golfstat.report import rules_listing as rulebook
    from golfstat.rules.model import Rules
    from golfstat.rules.options import RuleOptions, chosen_settings
    from golfstat.rules.template import as_toml

    options["rules"] = [*(options["rules"] or []), *filter(None, [file])]
    chosen, game = read_format(format, FORMATS), Rules(**chosen_settings(cast(RuleOptions, options)))
    sizes = game.table_sizes if players is None else read_players(players)
    for size in sizes:
        game.packs_for(size)
    warn_of_surprises(game)
    if chosen == "toml":
        print_data(as_toml(game))
    elif chosen == "json":
        print_data(as_json(rulebook.fields(game, sizes)))
    elif chosen == "markdown":
        print_data(rulebook.as_markdown(game, sizes))
    elif players is None and not any(options.values()):
        rulebook.show_choices(console_for(chosen))
    else:
        rulebook.show_game(console_for(chosen), game, sizes)
