"""Each command's help and options. It calls the function of its name in `golfstat.commands`, and shows the answer."""

from collections.abc import Sequence
from typing import Any

import typer

import golfstat
from golfstat.cli.app import INTERRUPTED, command
from golfstat.cli.browser import open_in_a_browser, play_in_a_browser
from golfstat.cli.options import (
    FORCE,
    FORMAT,
    FORMATS,
    JSON_FORMAT,
    NEW_RUN,
    PLAYING,
    PRECISION,
    RULES,
    RUN,
    SEED,
    TABLE,
    TRUST,
    WHO_PLAYS,
    WORKERS,
    argument,
    switch,
    valued,
)
from golfstat.cli.show import ask_and_show, play_and_show, print_data, read_format, show, show_result
from golfstat.cli.terminal import TerminalProgress
from golfstat.common.errors import InputError
from golfstat.report.parts import PAPERS, Output, Pointer
from golfstat.rules.arms import without_filler
from golfstat.rules.effects import surprises_in
from golfstat.strategies.catalog import STRATEGIES

_START, _HABITS, _STRONG_PLAY = "Start here", "Habits and strategies", "Strong play"
_GAME_NIGHT, _LONG_RUNS, _LOOK_UP = "Game night", "Long runs", "Look things up"
_BLANK, _FILLED, _UNCLEAR = "A blank sheet", "Filled sheets", "If a filled sheet is unclear"
_FOR_FILLED_SHEETS = (
    "running",
    "strategy",
    "games",
    "seed",
    "encoding",
    "each",
    "handicap",
    "column",
    "tab",
    "report",
    "format",
)
_RULES_FORMATS = ("table", "toml", "json", "markdown")
_ARM = "An ending, a game, a rules file, key=value,key=value, or a sweep such as key=-5..0."
_COLUMN = "What a column holds: game, date, hole, player, score, sum, adjustment or other. Repeatable."
_WANT = (
    "A bound, as in 'minutes<=20' or 'comebacks>=30%', or one goal, as in novice_wins=max. The figures are minutes, "
    "novice_wins, comebacks, idle_turns, first_seat_edge, racing_gain and stalling_gain. Repeatable."
)
_OPPONENTS = "Your opponents: once for all, or once for each. Default: ordinary."


@command(_START, *WHO_PLAYS, *TABLE, *RULES, PRECISION, *NEW_RUN)
def simulate(**options: Any) -> None:
    """What happens at this table? Plays it, prints the figures and saves the run.

    Four ordinary players play six-card Golf unless you say otherwise.

    ```
    golfstat simulate
    golfstat simulate --players 2-6 --ending final-round --report
    golfstat simulate --among novice,ordinary,expert
    golfstat simulate --players 2 --strategy racer --strategy ordinary
    ```
    """
    play_and_show(golfstat.simulate, **options)


@command(
    _START,
    argument("arms", "ARM", _ARM, repeats=True),
    valued("metric", "NAME", "The figure that the answer and --precision go by, such as turns or minutes."),
    *WHO_PLAYS,
    *TABLE,
    *RULES,
    PRECISION,
    *NEW_RUN,
)
def compare(arms: Sequence[str] = (), **options: Any) -> None:
    """What does this rule change? With no arms, compares the two endings.

    Every arm plays the same deals, and is set against the first. One arm alone is set against the unchanged
    rules. Without `--players`, endings are compared at 2, 3 and 4 players, and other rules at 4.

    ```
    golfstat compare --report
    golfstat compare --among novice,ordinary,expert --report
    golfstat compare final-round vs sudden ending
    golfstat compare jokers=0 jokers=2 --players 2-6
    golfstat compare closer_bonus=0..5
    ```
    """
    play_and_show(golfstat.compare, *arms, **options)


@command(
    _START,
    RUN,
    valued("out", "FILE", "Where to write. Default: report.html in the run."),
    switch("open", "Show the report in your browser."),
    valued("metric", "NAME", "For a comparison: the figure that the answer goes by."),
    valued("charts", "DIR", "Also save each chart here, with its caption and its data."),
    valued("chart-format", "NAME", "svg (default), png or pdf.", words=("svg", "png", "pdf")),
    switch("force", "Replace files that are in the way."),
    FORMAT,
)
def report(run: str | None = None, open: bool = False, format: str = "table", **options: Any) -> None:
    """Write a saved run's report: one HTML file with findings, charts and tables.

    It also prints the run's figures again. Nothing is played.

    ```
    golfstat report --open
    golfstat report --out endings.html
    golfstat report --charts figures --chart-format png
    ```
    """
    if "chart_format" in options and "charts" not in options:
        raise InputError("--chart-format needs --charts DIR, to say where the charts go.")
    chosen, result = read_format(format), golfstat.load(run, metric=options.pop("metric", None))
    page = golfstat.write_report(result, progress=TerminalProgress(), **options)
    show_result(result, chosen, Pointer("Report:", page), Pointer("Charts:", options.get("charts")))
    if open and not open_in_a_browser(page):
        show(Output(list, pointers=[Pointer("No browser answered. Open", page.resolve().as_uri())]), chosen)


@command(
    _HABITS,
    argument("challenger", "CHALLENGER", "One player's strategy. It may hold a range.", required=True),
    argument("field", "FIELD", "The other players' strategy. Default: ordinary.", repeats=True),
    switch("luck-adjusted", "Also take out the luck of the cards, which narrows the interval."),
    *TABLE,
    *RULES,
    PRECISION,
    *NEW_RUN,
)
def duel(challenger: str, field: Sequence[str] = (), **options: Any) -> None:
    """What does this habit cost? Measures one changed player against unchanged ones.

    Each game is played with the challenger in every position, on the same deals. Four play unless you say
    otherwise. `golfstat strategies` lists the habits.

    ```
    golfstat duel racer
    golfstat duel ordinary:opening=stacked --players 2-4
    golfstat duel "ordinary:lead=-8..4" --report
    golfstat duel ordinary counter --game nine
    golfstat duel expert --luck-adjusted --games 500
    ```
    """
    if len(without_filler(field)) > 1:
        raise InputError("A duel takes one challenger and one field. For more strategies, use 'golfstat league'.")
    play_and_show(golfstat.duel, challenger, *without_filler(field), **options)


@command(
    _HABITS,
    argument("entrants", "STRATEGY", "Two to eight strategies.", repeats=True, required=True),
    *TABLE,
    *RULES,
    *NEW_RUN,
)
def league(entrants: Sequence[str], **options: Any) -> None:
    """Which strategy is the strongest? Duels every pair, and ranks them.

    ```
    golfstat league ordinary racer counter random
    golfstat league ordinary ordinary:wait=never counter --players 2 --report
    ```
    """
    play_and_show(golfstat.league, *without_filler(entrants), **options)


@command(
    _HABITS,
    valued("only", "ID", "Measure just this published figure. Repeatable.", repeats=True),
    valued("players", "N", "Study your own table, of this size.", "Table"),
    *RULES,
    *NEW_RUN,
)
def study(**options: Any) -> None:
    """Which habits lose, and what is going out worth? Its report is an illustrated guide to the game.

    With rule options it studies your game. With none, it also gives a verdict on each figure of a published study.
    It plays 20,000 games at each table unless you say otherwise.

    ```
    golfstat study --report
    golfstat study --game skyjo --players 3 --report
    golfstat study --only stacked-2 --only stacked-4 --games 100k
    ```
    """
    play_and_show(golfstat.study, **options)


@command(
    _STRONG_PLAY,
    valued("players", "N", "At the table, you included. Default: 2."),
    valued("strategy", "SPEC", _OPPONENTS, words=STRATEGIES, repeats=True),
    valued("seed", "N", "The same seed deals the same cards. Default: random."),
    valued("save", "FILE", "Keep the game here after each move, or go on with it."),
    switch("tutor", "Stop a costly move, and let you think again."),
    switch("web", "Play in your browser, on this machine alone.", "Browser"),
    valued("port", "N", "The port to serve on. Default: any free one.", "Browser"),
    switch("no-open", "Only print the address to open.", "Browser"),
    *RULES,
)
def play(
    tutor: bool = False, web: bool = False, port: str | None = None, no_open: bool = False, **options: Any
) -> None:
    """Play a game in the browser or the terminal, with a coach: hints, a tutor, and a review of your luck and skill.

    ```
    golfstat play --web
    golfstat play --strategy expert --holes 3
    golfstat play --game cambio --players 3 --save game.json
    ```
    """
    from golfstat.commands.play import read_seating

    if not web and (port is not None or no_open):
        raise InputError(f"{'--no-open' if no_open else '--port'} needs --web.")
    seating, progress = read_seating(**options), TerminalProgress()
    progress.warn(*surprises_in(seating.rules))
    if web:
        play_in_a_browser(seating, tutor, port, opens=not no_open)
    else:
        from golfstat.cli.terminal_game import play_in_the_terminal

        play_in_the_terminal(seating, tutor)


@command(
    _STRONG_PLAY,
    argument("layout", "LAYOUT", "Your cards, row by row. ? is unseen, and x is removed.", required=True),
    valued("opponent", "LAYOUT", "An opponent's cards. Give one for each, in order of play after you.", repeats=True),
    valued("pile", "CARDS", "The discards that you have seen, top card last."),
    valued("drawn", "CARD", "Ask where this stock card goes."),
    valued("turn", "N", "With hidden cards: the turns that each has had. Default: 2."),
    valued("knocked", "N", "With hidden cards: your Nth opponent has knocked or called."),
    valued("totals", "N,N", "Advise for the game: the totals before this hole, yours first."),
    valued("hole", "N", "With --totals: the hole being played. A game to a score needs none."),
    SEED,
    valued("strategy", "SPEC", "Who plays the rest of the hole. Default: expert."),
    valued("precision", "X", "Play on until each loss is within ±X strokes."),
    JSON_FORMAT,
    *RULES,
)
def advise(opponent: Sequence[str] = (), pile: str = "", **options: Any) -> None:
    """What is the best move? Ranks them all by the strokes that they lose.

    ```
    golfstat advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile 9
    golfstat advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile "J 8" --drawn 5
    golfstat advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile 9 --totals 52,40 --hole 9
    golfstat advise "? 9 / 2 1" --game cabo --opponent "? ? / ? ?" --pile 3 --turn 4
    ```
    """
    ask_and_show(golfstat.advise, opponent=opponent, pile=pile, **options)


@command(
    _STRONG_PLAY,
    valued("players", "N", "The table size to learn. Default: 4."),
    valued("minutes", "N", "How long to practise. Default: 1."),
    valued("practice", "N", "Holes to practise, in place of --minutes. A seed then repeats it."),
    valued("against", "SPEC", "Learn only to beat this strategy, not by self-play."),
    SEED,
    valued("out", "FILE", "Where to save the player. Default: expert.npz."),
    FORCE,
    JSON_FORMAT,
    *RULES,
)
def train(**options: Any) -> None:
    """Give an expert longer practice, or train a challenger. Ctrl-C keeps the player so far.

    ```
    golfstat train --rule jokers=2 --players 2 --minutes 2 --out jokers.npz
    golfstat duel expert:weights=jokers.npz --rule jokers=2 --players 2
    ```
    """
    done = ask_and_show(golfstat.train, **options)
    if not (done["complete"] and done["strokes_lost"]["n"]):
        raise typer.Exit(INTERRUPTED)


@command(
    _GAME_NIGHT,
    argument("arms", "ARM", "A candidate, as in compare. Default: every built-in game.", repeats=True),
    valued("want", "GOAL", _WANT, repeats=True),
    valued("vary", "KEY=VALUES", "Try each value, as in holes=1..9 or jokers=0,2. Repeatable.", repeats=True),
    valued("players", "N", "The size of your table. Default: 4."),
    valued("among", "SPEC", "Who the players are. Default: ordinary.", words=STRATEGIES),
    valued("pace", "SECONDS", "For each turn. Default: 10."),
    valued("save-rules", "FILE", "Write the first candidate as a rules file.", "Output"),
    switch("report", "Also write the page, as choose.html.", "Output"),
    valued("out", "FILE", "Write the page here.", "Output"),
    switch("force", "Replace files that are in the way.", "Output"),
    FORMAT,
    valued("games", "N", "For each of a finalist's figures. Default: 10,000, or 2,000 among slow players.", "Run"),
    valued("seed", "N", "The same seed gives the same figures. Default: random.", "Run"),
    WORKERS,
    *RULES,
)
def choose(arms: Sequence[str] = (), **options: Any) -> None:
    """Which Golf should we play? Profiles games and house rules, and recommends one.

    Put a wish with < or > in quotes.

    ```
    golfstat choose --players 3
    golfstat choose --players 3 --vary holes=1..9 --want "minutes<=20" --want "novice_wins>=10%"
    golfstat choose --game four --vary closer_penalty=0..10:2 --want idle_turns=min --report
    ```
    """
    ask_and_show(golfstat.choose, *arms, formats=FORMATS, **options)


@command(
    _GAME_NIGHT,
    valued("players", "N", "The size of your table. Default: 4, or by game."),
    SEED,
    valued("out", "FILE", "The page, as .html or .pdf. Default: guide.html."),
    valued("paper", "NAME", "a4 (default) or letter.", words=PAPERS),
    FORCE,
    FORMAT,
    valued("games", "N", "Fewer give a quicker and rougher page. Default: 20,000; at most 200,000.", "Run"),
    WORKERS,
    *RULES,
)
def guide(out: str = "guide.html", **options: Any) -> None:
    """Write a one-page guide to your table: tips, handicaps, and whether you can still win.

    ```
    golfstat guide --players 3 --ending final-round
    golfstat guide --game nine --games 2000 --out nine.pdf
    ```
    """
    ask_and_show(golfstat.guide, formats=FORMATS, out=out, **options)


@command(
    _GAME_NIGHT,
    argument("files", "FILE", "Filled sheets: CSV, TSV, XLSX, XLS or ODS.", repeats=True),
    valued("out", "FILE", "The blank sheet, as .pdf, .html, .xlsx or .csv; with FILEs, the report."),
    switch("force", "Replace a file that is in the way."),
    valued("names", "A,B,C", "The players. With FILEs, read only these."),
    valued("players", "N", "Columns. Default: one for each name, or 4.", _BLANK),
    valued("paper", "NAME", "a4 (default) or letter.", _BLANK, PAPERS),
    switch("running", "The cells are totals so far, or they are not.", _FILLED, negatable=True),
    valued("tab", "NAME", "Read only this worksheet. Repeatable.", _FILLED, repeats=True),
    valued("encoding", "NAME", "Of a text file that is not Unicode, such as cp1251.", _UNCLEAR),
    valued("each", "WHAT", "hole or game: what an unnumbered row is.", _UNCLEAR, ("hole", "game")),
    valued("handicap", "HOW", "add or subtract handicaps and bonuses.", _UNCLEAR, ("add", "subtract")),
    valued("column", "HEADING=ROLE", _COLUMN, _UNCLEAR, repeats=True),
    valued("strategy", "SPEC", "Who plays the simulated games. Default: ordinary.", _FILLED, STRATEGIES),
    valued("games", "N", "Simulated games for each. Default: 10,000.", _FILLED),
    valued("seed", "N", "For those games. Default: random.", _FILLED),
    switch("report", "Also write an HTML report, beside the first FILE.", _FILLED),
    valued("format", "NAME", "table (default), json, csv or markdown.", _FILLED),
    *RULES,
)
def sheet(files: Sequence[str] = (), **options: Any) -> None:
    """Write a blank score sheet, or read filled ones: totals, winners, standings, and whether it was luck.

    ```
    golfstat sheet --names "Ann,Bob,Cy" --out sheet.pdf
    golfstat sheet --holes 18 --names "Ann,Bob,Cy" --out friday.xlsx
    golfstat sheet friday.xlsx --report
    ```
    """
    from golfstat.commands.blank_sheet import blank_sheet

    their_use = "writing a blank sheet, with no FILE" if files else "reading filled sheets. Name a FILE"
    for name in (name for name in (("players", "paper") if files else _FOR_FILLED_SHEETS) if name in options):
        raise InputError(f"--{name} is for {their_use}.")
    if files:
        ask_and_show(golfstat.sheet, *files, formats=FORMATS, **options)
    else:
        show(blank_sheet(**options))


@command(
    _LONG_RUNS,
    argument("run", "RUN", "A run's folder. Default: the latest that was cut short."),
    valued("games", "N", "A new total of games at each table.", "Run"),
    valued("precision", "X", "Go on until the headline is within ±X.", "Run"),
    switch("summary-only", "Save no more rows for single holes.", "Run"),
    TRUST,
    *PLAYING,
)
def resume(**options: Any) -> None:
    """Finish a run that was interrupted or killed, or take a finished one further.

    The figures and rows come out just as if it had never stopped.

    ```
    golfstat resume
    golfstat resume --games 1e6
    golfstat resume --precision 0.05%
    ```
    """
    play_and_show(golfstat.resume, **options)


@command(
    _LOOK_UP,
    argument("file", "FILE", "A rules file, as with --rules."),
    valued("players", "N", "Table sizes to give the packs for. Default: all."),
    valued("format", "NAME", "table (default), toml, json or markdown.", words=_RULES_FORMATS),
    *RULES,
)
def rules(file: str = "", rules: Sequence[str] = (), format: str = "table", **options: Any) -> None:
    """List the games and house rules, or read your own game back in plain words.

    With any rule option it describes that game. With `--format toml` it prints a file to edit.

    ```
    golfstat rules
    golfstat rules --game nine --rule jokers=2
    golfstat rules --format toml > ours.toml
    golfstat rules ours.toml
    ```
    """
    from golfstat.commands import look_up

    chosen = read_format(format, _RULES_FORMATS)
    show(look_up.rules(rules=[*rules, *filter(None, [file])], **options).output, chosen)


@command(
    _LOOK_UP,
    argument("layout", "LAYOUT", "The cards, row by row, with / between rows.", repeats=True, required=True),
    valued("players", "N", "The table size, which sets the packs. Default: 4."),
    JSON_FORMAT,
    *RULES,
)
def score(layout: Sequence[str], **options: Any) -> None:
    """Score a layout, and show why each column scores what it does.

    Cards are A, 2 to 10, J, Q, K, and * or joker. Suits are ignored. Numbered cards go by their number, and x is a card
    of a removed column.

    ```
    golfstat score "K 5 7 / K 3 9"
    golfstat score "8 K 7 / 8 5 A / 8 4 2" --game nine
    golfstat score "-2 x 0 7 / 5 x 0 1 / 5 x 0 -1" --game skyjo
    golfstat score "9 4 9 / 4 9 A" --rule pairs=anywhere
    ```
    """
    ask_and_show(golfstat.score, " ".join(layout), **options)


@command(_LOOK_UP, FORMAT, switch("template", "Print a working strategy in Python, to make your own."))
def strategies(template: bool = False, format: str = "table") -> None:
    """List the strategies that can play, and the habits that you can change.

    ```
    golfstat strategies
    golfstat simulate --strategy ordinary:opening=stacked,lead=off
    golfstat strategies --template > mybot.py
    golfstat duel mybot.py:MyBot
    ```
    """
    from golfstat.commands import look_up
    from golfstat.strategies.python.source import Source

    if template:
        print_data(Source.template().text)
    else:
        show(look_up.strategies().output, read_format(format))


@command(_LOOK_UP, FORMAT)
def runs(format: str = "table") -> None:
    """List the runs saved in ./golfstat-runs and in this folder, latest last.

    ```
    golfstat runs
    golfstat runs --format json
    ```
    """
    from golfstat.commands.report import runs

    show(runs().output, read_format(format))


@command(
    _LOOK_UP,
    RUN,
    valued("game-number", "N", "Which games, as 3 or 1-50. Default: the first, or with --out, all."),
    valued("hole", "N", "Only these holes."),
    valued("arm", "NAME", "Only this arm."),
    valued("among", "SPEC", "Only this kind of player."),
    valued("players", "N", "Only these table sizes."),
    valued("rotation", "N", "Only this rotation of a duel."),
    JSON_FORMAT,
    TRUST,
    valued("out", "FILE", "Write a row for each turn, as .parquet or .csv."),
    FORCE,
)
def replay(format: str = "table", **options: Any) -> None:
    """Play a saved run's games again, move by move, or write all its moves as a table.

    ```
    golfstat replay --game-number 3 --hole 1
    golfstat replay --game-number 1-50 --format json
    golfstat replay --out moves.parquet
    ```
    """
    if "out" in options and read_format(format, FORMATS[:2]) != "table":
        raise InputError("--format does not go with --out, which writes whole games as a table.")
    ask_and_show(golfstat.replay, format=format, **options)
