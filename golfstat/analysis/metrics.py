"""Every metric, defined once: two whole-number expressions of the rows, summed and then divided."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import polars as pl

from golfstat.common.text import sentence
from golfstat.engine import LUCK_UNIT, WHOLE_WIN
from golfstat.rules.games import FORMS, Form
from golfstat.runs.plan import Table

Split = Literal["seat", "player"] | None


# By unit: the smallest change that people at a table could notice. A clear change below it is called tiny.
_NOTICEABLE = {"rate": 0.01}
_NOTICEABLE_AMOUNT = 0.1

SECONDS_A_TURN, SECONDS_A_DEAL = 10, 60  # the usual pace. A deal includes the scoring


@dataclass(frozen=True)
class Wording:
    """How to speak of a metric. One with a wording is shown by `simulate`, and one with a `change` is also charted.

    Each text is a template for `Form.say`. `{amount}` is a rounded figure or range, and `{s}` makes its noun plural.
    """

    noun: str
    level: str  # a clause that states the figure
    change: str = ""  # a clause that states a change, with one of `ways` as `{way}`; main metrics have one
    ways: tuple[str, str] = ("fewer", "more")  # for a fall, and for a rise
    headings: tuple[str, str] = ("{noun} is lower", "{noun} is higher")  # headings for a fall and for a rise
    see_also: tuple[str, ...] = ()  # metrics that share this one's finding in `simulate`
    axis: str = ""  # what a chart of it shows, where the title is too short to say
    chart: str = ""  # that chart's file name, where it is not the metric's
    seat: int | None = None  # the seat that is spoken of, if the metric is split by seat
    on_request: bool = False  # whether it is left out of an answer unless `--metric` names it
    may_lead: bool = True  # whether it may be a comparison's headline when others change too


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    title_template: str  # this and the meaning are templates for `Form.say`
    meaning_template: str
    unit: str  # "rate" for a fraction between 0 and 1
    numerator: pl.Expr
    denominator: pl.Expr  # its sum is the figure's n
    scale: int = 1  # the numerator counts in parts of this size
    squares: pl.Expr | None = None  # if given, the metric is a standard deviation
    splits: tuple[Split, ...] = (None,)
    applies: Callable[[Table], bool] = lambda table: True
    against_table: bool = False  # whether the mean over the seats is taken off each; `scale` is then WHOLE_WIN
    has_even_share: bool = False  # whether equal players would each get about 1 / players
    wording: Wording | None = None

    @property
    def title(self) -> str:
        return self.title_in(FORMS["six"])

    @property
    def meaning(self) -> str:
        return self.meaning_in(FORMS["six"])

    def title_in(self, form: Form) -> str:
        return sentence(form.say(self.title_template))

    def meaning_in(self, form: Form) -> str:
        return form.say(self.meaning_template)

    @property
    def noticeable(self) -> float:
        return _NOTICEABLE.get(self.unit, _NOTICEABLE_AMOUNT)

    @property
    def is_of_duels(self) -> bool:
        return self.applies in (_in_a_duel, _with_luck_adjusted)

    @property
    def is_rate(self) -> bool:
        return self.unit == "rate"


def _wide(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.Int64)


def _only(condition: pl.Expr, value: pl.Expr) -> pl.Expr:
    """The value where the condition holds, and 0 elsewhere. This is much quicker than their product."""
    return pl.when(condition).then(value).otherwise(0)


_closed, _last_hole, _first_player = pl.col("closed"), pl.col("last_hole"), pl.col("player") == 1
_each_row = pl.col("hole") > 0
_each_hole = _first_player
_each_game = _first_player & _last_hole
_halfway_known = _each_game & (pl.col("hole") > 1)

# In a duel the challenger is player 1. A hole's rows are in player order, so a shift finds a neighbour's.
_across = pl.col("players") // 2
_opposite = pl.col("player") == 1 + _across
_lead_on_opposite = pl.col("total").shift(-_across.first()) - pl.col("total")
_against_the_field = pl.when(_first_player).then(WHOLE_WIN).otherwise(-(WHOLE_WIN // (_wide("players") - 1)))


def _in_a_duel(table: Table) -> bool:
    return table.arm.duel


def _with_luck_adjusted(table: Table) -> bool:
    return table.arm.luck_adjusted


def _with_hidden_cards(table: Table) -> bool:
    return table.arm.rules.form.hidden


def _with_open_cards(table: Table) -> bool:
    return not table.arm.rules.form.hidden


def minutes_at(pace: float) -> Metric:
    """The length of a game, at so many seconds a turn. It counts in hundredths of a second."""
    return Metric(
        "minutes",
        "Minutes in a game",
        f"The length of a game, at {pace:g} seconds a turn and {SECONDS_A_DEAL} to deal and score a hole.",
        "minutes",
        _wide("turns") * round(100 * pace) + _only(_each_hole, pl.lit(100 * SECONDS_A_DEAL)),
        _each_game,
        scale=100 * 60,
        wording=Wording(
            "the time that a game takes",
            "a game takes {amount} minute{s}",
            f"at {pace:g} seconds a turn, a game takes {{amount}} minute{{s}} {{way}}",
            ("less", "longer"),
            ("games take less time", "games take longer"),
            on_request=True,
        ),
    )


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "strokes_lost",
            "Strokes lost",
            "The challenger's hole score minus the mean of the others'. Below 0, the challenger does better.",
            "strokes",
            _wide("score") * _against_the_field,
            _each_hole,
            scale=WHOLE_WIN,
            applies=_in_a_duel,
        ),
        Metric(
            "strokes_lost_adjusted",
            "Strokes lost, less luck",
            "The strokes lost, with the luck of the cards taken out. It has the same mean, and a narrower interval.",
            "strokes",
            (_wide("score") * LUCK_UNIT - _wide("luck")) * _against_the_field,
            _each_hole,
            scale=WHOLE_WIN * LUCK_UNIT,
            applies=_with_luck_adjusted,
        ),
        Metric(
            "strokes_lost_opposite",
            "Lost to the player opposite",
            "The same, against the player half the table further on, rounded down.",
            "strokes",
            _only(_first_player, pl.col("score")) - _only(_opposite, pl.col("score")),
            _each_hole,
            applies=_in_a_duel,
        ),
        Metric(
            "head_to_head",
            "Beats the player opposite",
            "Games in which the challenger's total beat that player's. A tie counts half.",
            "rate",
            _only(_each_game, 1 + _lead_on_opposite.fill_null(0).sign()),
            _each_game,
            scale=2,
            applies=_in_a_duel,
        ),
        Metric(
            "close_rate_opposite",
            "The player opposite {goes_out}",
            "Holes in which that player was the {closer}.",
            "rate",
            _closed & _opposite,
            _each_hole,
            has_even_share=True,
            applies=_in_a_duel,
        ),
        Metric(
            "closer_win_rate",
            "{closer} wins",
            "Of holes in which somebody {went_out}, those where that player's layout scored lowest or tied.",
            "rate",
            _closed & pl.col("lowest_layout"),
            _closed,
            has_even_share=True,
            wording=Wording(
                "the {closer}'s win rate",
                "whoever {goes_out} wins or ties {amount} hole{s} in 100",
                "whoever {goes_out} wins {amount} {way} hole{s} in 100",
                headings=("{going_out} wins less often", "{going_out} wins more often"),
                see_also=("closer_penalty_rate", "closer_ahead_rate"),
                axis="Share of holes that whoever {goes_out} wins or ties",
            ),
        ),
        Metric(
            "closer_penalty_rate",
            "{closer} is penalised",
            "Of holes with a {closer}, those where the {closer} scored more than their cards. A doubling counts only "
            "if the cards score above 0.",
            "rate",
            _closed & (pl.col("score") > pl.col("layout_score")),
            _closed,
            applies=lambda table: table.arm.rules.only_a_penalty_adds,
            wording=Wording(
                "the share of holes in which the {closer} pays the penalty",
                "the {closer} pays the penalty in {amount} hole{s} in 100",
                axis="Share of holes in which the {closer} pays the penalty",
            ),
        ),
        Metric(
            "closer_ahead_rate",
            "{closer} was ahead",
            "Of holes with a {closer}, those where the {closer}'s cards, face-down ones too, already scored lowest or "
            "tied before the move that {went_out}.",
            "rate",
            pl.col("closed_ahead"),
            _closed,
            applies=_with_open_cards,
            wording=Wording(
                "the share of holes in which the {closer} was ahead",
                "just before {going_out}, the {closer} is already lowest in {amount} hole{s} in 100",
                axis="Share of holes in which the {closer} was lowest or tied just before {going_out}",
            ),
        ),
        Metric(
            "closer_wins_from_ahead",
            "{closer}'s wins from ahead",
            "Of holes that the {closer} won, those where they were already ahead in that sense.",
            "rate",
            pl.col("closed_ahead") & pl.col("lowest_layout"),
            _closed & pl.col("lowest_layout"),
            applies=_with_open_cards,
        ),
        Metric(
            "knock_turn",
            "{goes_out} on turn",
            "With hidden cards, the {closer}'s turns up to and including the one of {going_out}.",
            "turns",
            _only(_closed, pl.col("turns")),
            _closed,
            applies=_with_hidden_cards,
            wording=Wording(
                "the turn of {going_out}",
                "the {closer} has had {amount} turn{s} on {going_out}",
                "{going_out} comes {amount} turn{s} {way}",
                ("sooner", "later"),
                ("{going_out} comes sooner", "{going_out} comes later"),
                axis="Turns that the {closer} has had on {going_out}",
            ),
        ),
        Metric(
            "knock_hand",
            "{closer}'s hand",
            "With hidden cards, what the {closer}'s cards really scored on {going_out}.",
            "strokes",
            pl.col("closing_hand"),
            _closed,
            applies=_with_hidden_cards,
            wording=Wording(
                "the {closer}'s hand",
                "the {closer} holds {amount} stroke{s} on {going_out}",
                "the {closer}'s hand is {amount} stroke{s} {way}",
                ("lower", "higher"),
                ("players {go_out} on lower hands", "players {go_out} on higher hands"),
                axis="Strokes that the {closer} holds on {going_out}",
            ),
        ),
        Metric(
            "face_down_others",
            "Cards left face down",
            "Face-down cards for each player but the {closer}, when play stops.",
            "cards",
            _only(~_closed, pl.col("face_down")),
            ~_closed,
            applies=_with_open_cards,
            wording=Wording(
                "the cards left face down",
                "the others are each caught with {amount} card{s} face down",
                "the others are each caught with {amount} {way} card{s} face down",
                headings=("fewer cards are left face down", "more cards are left face down"),
                axis="Cards face down when play stops, for each player who did not {go_out}",
                chart="face-down-mean",
                may_lead=False,
            ),
        ),
        Metric(
            "face_down_value",
            "Value of a card left",
            "The mean value of those face-down cards, ignoring columns.",
            "strokes",
            _only(~_closed, pl.col("face_down_value")),
            _only(~_closed, pl.col("face_down")),
            applies=_with_open_cards,
        ),
        Metric(
            "turns",
            "Turns each",
            "Turns for each player in a hole.",
            "turns",
            pl.col("turns"),
            _each_row,
            wording=Wording(
                "the length of a hole",
                "a hole gives each player {amount} turn{s}",
                "each player takes {amount} {way} turn{s} a hole",
                headings=("holes are shorter", "holes are longer"),
                axis="Turns for each player in a hole",
            ),
        ),
        Metric(
            "hole_score",
            "Hole score",
            "A player's mean score for a hole, after penalties.",
            "strokes",
            pl.col("score"),
            _each_row,
            splits=(None, "player"),
            wording=Wording(
                "scores",
                "a player scores {amount} stroke{s} a hole",
                "a player scores {amount} {way} stroke{s} a hole",
                headings=("scores are lower", "scores are higher"),
                see_also=("game_score", "winner_score", "score_sd"),
                axis="Mean strokes a hole",
            ),
        ),
        Metric(
            "score_sd",
            "Spread of scores",
            "The standard deviation of hole scores.",
            "strokes",
            pl.col("score"),
            _each_row,
            squares=_wide("score") * _wide("score"),
            wording=Wording(
                "the spread of scores",
                "hole scores have a standard deviation of {amount} stroke{s}",
                "the standard deviation of hole scores is {amount} stroke{s} {way}",
                ("lower", "higher"),
                ("scores vary less", "scores vary more"),
                axis="Standard deviation of hole scores, in strokes",
                may_lead=False,
            ),
        ),
        Metric(
            "game_score",
            "Game total",
            "A player's mean total for a game.",
            "strokes",
            _only(_last_hole, _wide("total")),
            _last_hole,
            wording=Wording(
                "game totals",
                "a whole game comes to {amount} stroke{s}",
                headings=("game totals are lower", "game totals are higher"),
            ),
        ),
        Metric(
            "winner_score",
            "Winning total",
            "The winner's mean total.",
            "strokes",
            _wide("total") * pl.col("game_share"),
            _each_game,
            scale=WHOLE_WIN,
            wording=Wording(
                "winning totals",
                "the winner finishes on {amount}",
                headings=("winning totals are lower", "winning totals are higher"),
            ),
        ),
        Metric(
            "holes_per_game",
            "Holes in a game",
            "Holes in a game.",
            "holes",
            _each_hole,
            _each_game,
            wording=Wording(
                "the number of holes",
                "a game has {amount} hole{s}",
                "a game has {amount} {way} hole{s}",
                headings=("games have fewer holes", "games have more holes"),
                chart="game-length",
                may_lead=False,
            ),
        ),
        Metric(
            "turns_per_game",
            "Turns in a game",
            "Turns for each player in a whole game.",
            "turns",
            pl.col("turns"),
            _last_hole,
            wording=Wording(
                "the length of a game",
                "a game gives each player {amount} turn{s}",
                "each player takes {amount} {way} turn{s} a game",
                headings=("games are shorter", "games are longer"),
                axis="Turns for each player in a whole game",
                chart="game-turns",
            ),
        ),
        minutes_at(SECONDS_A_TURN),
        Metric(
            "idle_turn_rate",
            "Idle turns",
            "Turns that change nothing: no card is placed, turned or shed, no power is used and nobody knocks.",
            "rate",
            pl.col("idle_turns"),
            pl.col("turns"),
            wording=Wording(
                "idle turns",
                "{amount} turn{s} in 100 change nothing",
                "{amount} {way} turn{s} in 100 change nothing",
                headings=("idle turns are rarer", "idle turns are commoner"),
                on_request=True,
            ),
        ),
        Metric(
            "halfway_leader_loses",
            "Halfway leader loses",
            "Games that the leader after half the holes, rounded down, did not win. Ties count as shares.",
            "rate",
            _wide("halfway_share") * (WHOLE_WIN - pl.col("game_share")),
            _halfway_known,
            scale=WHOLE_WIN**2,
            wording=Wording(
                "comebacks",
                "the halfway leader goes on to lose {amount} game{s} in 100",
                "the halfway leader loses {amount} {way} game{s} in 100",
                headings=("comebacks are rarer", "comebacks are commoner"),
                axis="Share of games that the leader at halfway goes on to lose",
                chart="comebacks",
            ),
        ),
        Metric(
            "tied_game_rate",
            "Tied games",
            "Games with a shared win.",
            "rate",
            _only(pl.col("game_share") < WHOLE_WIN, pl.col("game_share")),
            _each_game,
            scale=WHOLE_WIN,
        ),
        Metric(
            "negative_hole_rate",
            "Layouts under 0",
            "Layouts that scored less than 0, before any penalty or bonus.",
            "rate",
            pl.col("layout_score") < 0,
            _each_row,
        ),
        Metric(
            "cancelled_column_rate",
            "A column cancelled",
            "Layouts with at least one cancelled column.",
            "rate",
            pl.col("cancelled_columns") > 0,
            _each_row,
            applies=lambda table: _with_open_cards(table) or table.arm.rules.pairs != "none",
        ),
        Metric(
            "cover_rate",
            "Cards that cover",
            "Placed cards that replaced a face-down one.",
            "rate",
            pl.col("covered"),
            pl.col("placed"),
            applies=_with_open_cards,
        ),
        Metric(
            "reshuffle_rate",
            "Reshuffles",
            "Holes in which the pile became a new stock.",
            "rate",
            _each_hole & pl.col("reshuffled"),
            _each_hole,
        ),
        Metric(
            "run_out_rate",
            "Stock ran out",
            "Holes ended by the stock running out for good.",
            "rate",
            _each_hole & (pl.col("end") == "stock"),
            _each_hole,
        ),
        Metric(
            "turn_limit_rate",
            "Turn limit met",
            "Holes ended by the turn limit.",
            "rate",
            _each_hole & (pl.col("end") == "limit"),
            _each_hole,
        ),
        Metric(
            "hole_limit_rate",
            "Hole limit met",
            "Games played to a score that were stopped before any total passed it.",
            "rate",
            _each_game & pl.col("unfinished"),
            _each_game,
            applies=lambda table: table.arm.rules.play_to != "off",
        ),
        Metric(
            "seat_win_share",
            "Holes won",
            "Holes won from a seat. Seat 1 moves first. Ties count as equal shares.",
            "rate",
            pl.col("hole_share"),
            _each_row,
            scale=WHOLE_WIN,
            splits=("seat",),
            has_even_share=True,
            wording=Wording(
                "the first seat's share of wins",
                "whoever moves first wins {amount} hole{s} in 100",
                "whoever moves first wins {amount} {way} hole{s} in 100",
                headings=("the first seat wins less often", "the first seat wins more often"),
                see_also=("seat_strokes",),
                axis="Share of holes won by whoever moves first",
                chart="first-seat",
                seat=1,
            ),
        ),
        Metric(
            "seat_strokes",
            "Strokes against the table",
            "The mean hole score from a seat, less the table's mean. Below 0, the seat is a good one.",
            "strokes",
            pl.col("score"),
            _each_row,
            scale=WHOLE_WIN,
            splits=("seat",),
            against_table=True,
            wording=Wording(
                "the first seat's strokes",
                "against the table's mean, the first seat scores {amount} stroke{s} a hole",
                "against the table's mean, the first seat scores {amount} {way} stroke{s} a hole",
                headings=(
                    "the first seat does better in strokes",
                    "the first seat does less well in strokes",
                ),
                axis="Strokes a hole from the first seat, less the table's mean; lower is better",
                chart="first-seat-strokes",
                may_lead=False,
                seat=1,
            ),
        ),
        Metric(
            "close_rate",
            "{goes_out}",
            "Holes in which a player was the {closer}.",
            "rate",
            _closed,
            _each_row,
            splits=("player",),
            has_even_share=True,
        ),
        Metric(
            "game_win_share",
            "Games won",
            "Games won by a player. Ties count as equal shares.",
            "rate",
            pl.col("game_share"),
            _last_hole,
            scale=WHOLE_WIN,
            splits=("player",),
            has_even_share=True,
            wording=Wording(
                "the share of games that {player} wins",
                "{player} wins {amount} game{s} in 100",
                "{player} wins {amount} {way} game{s} in 100",
                headings=("{player} wins less often", "{player} wins more often"),
                axis="Share of games won by {player}",
                chart="games-won-by-player",
            ),
        ),
    )
}


@dataclass(frozen=True, eq=False)
class Histogram:
    """The values behind the metric of the same name."""

    name: str
    value: pl.Expr
    among: pl.Expr | None = None  # the rows that count, if not all do
    of_wins: bool = False  # counts only those that the closer won, under the name with " won" added

    @property
    def label(self) -> str:
        return self.name + (" won" if self.of_wins else "")


HISTOGRAMS = (
    Histogram("face_down_others", pl.col("face_down"), ~_closed),
    Histogram("knock_turn", pl.col("turns"), _closed),
    Histogram("knock_turn", pl.col("turns"), _closed & pl.col("lowest_layout"), of_wins=True),
    Histogram("knock_hand", pl.col("closing_hand"), _closed),
    Histogram("knock_hand", pl.col("closing_hand"), _closed & pl.col("lowest_layout"), of_wins=True),
    Histogram("turns", pl.col("turns")),
    Histogram("hole_score", pl.col("score")),
    Histogram("game_score", pl.col("total"), _last_hole),
)
