"""The figures that people ask about, and how to speak of each."""

from dataclasses import dataclass, replace

from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS, Metric
from golfstat.report.words import say
from golfstat.runs.plan import Plan


@dataclass(frozen=True)
class Measure:
    name: str  # of its metric
    topic: str  # a heading
    phrase: str  # in a sentence
    fall_or_rise: tuple[str, str]  # a heading for each way that it can change
    seat: int | None = None
    player: int | None = None
    column: str | None = None  # where the metric's own title will not do

    @property
    def metric(self) -> Metric:
        return METRICS[self.name]

    @property
    def title(self) -> str:
        return self.column or self.metric.title

    def spoken(self, plan: Plan) -> "Measure":
        """In the words of this plan's game."""
        topic, phrase, column, fall, rise = (
            say(plan, text) for text in (self.topic, self.phrase, self.title, *self.fall_or_rise)
        )
        return replace(self, topic=topic, phrase=phrase, column=column, fall_or_rise=(fall, rise))

    def key(self, arm: str, players: int) -> FigureKey:
        return FigureKey(arm, players, self.name, self.seat, self.player)


CLOSER = Measure(
    "closer_win_rate",
    "The closer's edge",
    "the closer's win rate",
    ("Going out wins less often", "Going out wins more often"),
)
FACE_DOWN = Measure(
    "face_down_others",
    "Cards left face down",
    "the number of cards left face down",
    ("Fewer cards are left face down", "More cards are left face down"),
)
KNOCK_TURN = Measure(
    "knock_turn",
    "When players go out",
    "the turn on which the closer goes out",
    ("Going out comes sooner", "Going out comes later"),
)
KNOCK_HAND = Measure(
    "knock_hand",
    "The closer's hand",
    "the hand on which the closer goes out",
    ("Players go out on lower hands", "Players go out on higher hands"),
)
TURNS = Measure(
    "turns", "The length of a hole", "the number of turns for each player", ("Holes are shorter", "Holes are longer")
)
HOLES = Measure(
    "holes_per_game",
    "The length of a game",
    "the number of holes in a game",
    ("Games have fewer holes", "Games have more holes"),
)
SCORE = Measure("hole_score", "Scores", "the mean hole score", ("Scores are lower", "Scores are higher"))
SPREAD = Measure(
    "score_sd",
    "The spread of scores",
    "the standard deviation of hole scores",
    ("Scores vary less", "Scores vary more"),
)
TOTAL = Measure("game_score", "Game totals", "the mean game total", ("Totals are lower", "Totals are higher"))
FIRST_SEAT = Measure(
    "seat_win_share",
    "The first seat's edge",
    "the share of holes won from the first seat",
    ("The first seat wins less often", "The first seat wins more often"),
    seat=1,
    column="Seat 1 wins hole",
)
COMEBACK = Measure(
    "halfway_leader_loses",
    "Comebacks",
    "the share of games that the halfway leader loses",
    ("Comebacks are rarer", "Comebacks are commoner"),
)


def games_won_by(player: int, label: str) -> Measure:
    name = f"Player {player} ({label})"
    phrase = f"the share of games won by player {player} ({label})"
    headings = (f"{name} wins less often", f"{name} wins more often")
    return Measure("game_win_share", name, phrase, headings, player=player, column=f"Player {player} wins")


def title_of(plan: Plan, key: FigureKey) -> str:
    """A figure's name in a full table."""
    where = f", seat {key.seat}" if key.seat else f", player {key.player}" if key.player else ""
    return say(plan, METRICS[key.metric].title) + where
