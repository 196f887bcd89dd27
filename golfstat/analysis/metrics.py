"""Every metric, defined once: two whole-number expressions of the rows, summed and then divided."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import polars as pl

from golfstat.engine import WHOLE_WIN
from golfstat.runs.plan import Table

Split = Literal["seat", "player"] | None


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    title: str
    meaning: str
    unit: str  # "rate" for a fraction between 0 and 1
    numerator: pl.Expr
    denominator: pl.Expr  # its sum is the figure's n
    scale: int = 1  # the numerator counts in parts of this size
    squares: pl.Expr | None = None  # if given, the metric is a standard deviation
    splits: tuple[Split, ...] = (None,)
    applies: Callable[[Table], bool] = lambda table: True
    against_table: bool = False  # each seat's sum is less the mean of all the seats' sums; `scale` is WHOLE_WIN

    @property
    def is_rate(self) -> bool:
        return self.unit == "rate"


def _wide(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.Int64)


_closed, _last_hole, _first_player = pl.col("closed"), pl.col("last_hole"), pl.col("player") == 1
_each_row = pl.col("player") > 0
_each_hole = _first_player
_each_game = _first_player & _last_hole
_halfway_known = _each_game & (pl.col("hole") > 1)

# In a duel the challenger is player 1. A hole's rows are in player order, so a shift finds a neighbour's.
_across = pl.col("players") // 2
_opposite = pl.col("player") == 1 + _across
_lead_on_opposite = pl.col("total").shift(-_across.first()) - pl.col("total")
_share_of_field = WHOLE_WIN // (_wide("players") - 1)


def _in_a_duel(table: Table) -> bool:
    return table.arm.duel


def _with_hidden_cards(table: Table) -> bool:
    return table.arm.rules.form.hidden


def _with_open_cards(table: Table) -> bool:
    return not table.arm.rules.form.hidden


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "strokes_lost",
            "Strokes lost",
            "The challenger's hole score minus the mean of the others'. Below 0, the challenger does better.",
            "strokes",
            _wide("score") * pl.when(_first_player).then(WHOLE_WIN).otherwise(-_share_of_field),
            _each_hole,
            scale=WHOLE_WIN,
            applies=_in_a_duel,
        ),
        Metric(
            "strokes_lost_opposite",
            "Lost to the player opposite",
            "The same, against the player half the table further on, rounded down.",
            "strokes",
            pl.col("score") * _first_player - pl.col("score") * _opposite,
            _each_hole,
            applies=_in_a_duel,
        ),
        Metric(
            "head_to_head",
            "Beats the player opposite",
            "Games in which the challenger's total beat that player's. A tie counts half.",
            "rate",
            _each_game * (1 + _lead_on_opposite.fill_null(0).sign()),
            _each_game,
            scale=2,
            applies=_in_a_duel,
        ),
        Metric(
            "close_rate_opposite",
            "The player opposite goes out",
            "Holes in which that player was the closer.",
            "rate",
            _closed & _opposite,
            _each_hole,
            applies=_in_a_duel,
        ),
        Metric(
            "closer_win_rate",
            "Closer wins",
            "Of holes in which somebody went out, those where that player's layout scored lowest or tied.",
            "rate",
            _closed & pl.col("lowest_layout"),
            _closed,
        ),
        Metric(
            "closer_ahead_rate",
            "Closer was ahead",
            "Of holes with a closer, those where the closer's cards, face-down ones too, already scored lowest or "
            "tied before the move that went out.",
            "rate",
            pl.col("closed_ahead"),
            _closed,
            applies=_with_open_cards,
        ),
        Metric(
            "closer_wins_from_ahead",
            "Closer's wins from ahead",
            "Of holes that the closer won, those where they were already ahead in that sense.",
            "rate",
            pl.col("closed_ahead") & pl.col("lowest_layout"),
            _closed & pl.col("lowest_layout"),
            applies=_with_open_cards,
        ),
        Metric(
            "knock_turn",
            "Goes out on turn",
            "With hidden cards, the closer's turns up to and including the one of going out.",
            "turns",
            pl.col("turns") * _closed,
            _closed,
            applies=_with_hidden_cards,
        ),
        Metric(
            "knock_hand",
            "Closer's hand",
            "With hidden cards, what the closer's cards really scored on going out.",
            "strokes",
            pl.col("closing_hand"),
            _closed,
            applies=_with_hidden_cards,
        ),
        Metric(
            "face_down_others",
            "Cards left face down",
            "Face-down cards for each player but the closer, when play stops.",
            "cards",
            pl.col("face_down") * ~_closed,
            ~_closed,
            applies=_with_open_cards,
        ),
        Metric(
            "face_down_value",
            "Value of a card left",
            "The mean value of those face-down cards, ignoring columns.",
            "strokes",
            pl.col("face_down_value") * ~_closed,
            pl.col("face_down") * ~_closed,
            applies=_with_open_cards,
        ),
        Metric("turns", "Turns each", "Turns for each player in a hole.", "turns", pl.col("turns"), _each_row),
        Metric(
            "hole_score",
            "Hole score",
            "A player's mean score for a hole, after penalties.",
            "strokes",
            pl.col("score"),
            _each_row,
            splits=(None, "player"),
        ),
        Metric(
            "score_sd",
            "Spread of scores",
            "The standard deviation of hole scores.",
            "strokes",
            pl.col("score"),
            _each_row,
            squares=_wide("score") * _wide("score"),
        ),
        Metric(
            "game_score",
            "Game total",
            "A player's mean total for a game.",
            "strokes",
            _wide("total") * _last_hole,
            _last_hole,
        ),
        Metric(
            "winner_score",
            "Winning total",
            "The winner's mean total.",
            "strokes",
            _wide("total") * pl.col("game_share"),
            _each_game,
            scale=WHOLE_WIN,
        ),
        Metric("holes_per_game", "Holes in a game", "Holes in a game.", "holes", _each_hole, _each_game),
        Metric(
            "halfway_leader_loses",
            "Halfway leader loses",
            "Games that the leader after half the holes, rounded down, did not win. Ties count as shares.",
            "rate",
            _wide("halfway_share") * (WHOLE_WIN - pl.col("game_share")),
            _halfway_known,
            scale=WHOLE_WIN**2,
        ),
        Metric(
            "tied_game_rate",
            "Tied games",
            "Games with a shared win.",
            "rate",
            pl.col("game_share") * (pl.col("game_share") < WHOLE_WIN),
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
        ),
        Metric(
            "close_rate",
            "Goes out",
            "Holes in which a player was the closer.",
            "rate",
            _closed,
            _each_row,
            splits=("player",),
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
        ),
    )
}


@dataclass(frozen=True, eq=False)
class Histogram:
    """The values behind the metric of the same name."""

    name: str
    value: pl.Expr
    among: pl.Expr = _each_row
    of_wins: bool = False  # counts only those that the closer won, under the name with " won" added

    @property
    def label(self) -> str:
        return self.name + " won" * self.of_wins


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
