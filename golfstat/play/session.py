"""`Session`: a person's game against strategies, with a coach and saving. It never waits for input."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from golfstat.coach.coaching import Hint, for_the_game, hint_lines, tutor_warning
from golfstat.coach.evaluator import Evaluator, Ranking
from golfstat.coach.playouts import better_for_the_game
from golfstat.coach.reasons.hidden_cards import matches_seen
from golfstat.coach.review import YARDSTICKS, Decision, GameReview, HoleReview, review_hole
from golfstat.common.errors import InputError
from golfstat.game.events import Event, HoleEnded
from golfstat.game.game import Game
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.play.saved_game import SavedGame, SaveFile
from golfstat.play.transcribed_moves import moves_in
from golfstat.rules.model import Rules
from golfstat.runs.plan import BASE
from golfstat.strategies.spec import Spec

YOU = 1
_MOST_PLAYED_OUT = 6  # of the options on a game's last hole


class Session:
    """The person is player 1. Call `advance` once to begin, and then `play` with each of their moves."""

    def __init__(self, rules: Rules, opponents: Sequence[Spec], seed: int, file: SaveFile | None = None) -> None:
        self.game = Game(len(opponents) + 1, seed, rules=rules)
        self.opponents = dict(enumerate(opponents, start=YOU + 1))
        self.file = file
        self.events: list[Event] = []  # as the person saw them, up to the last `advance`
        self.seen = 0  # how many of those they have finished looking at
        self.tutor = False  # whether the person wants their costly moves stopped
        self._warning = ""
        self._moves: list[Move] = []
        self._decisions: dict[int, list[Decision]] = defaultdict(list)  # by hole
        self._ends: list[HoleEnded] = []
        self._reviews: dict[int, HoleReview] = {}
        self._saved_holes: list[dict[str, Any]] = []

    @property
    def view(self) -> View:
        return self.game.observe(YOU)

    @cached_property
    def names(self) -> dict[int, str]:
        """What to call each opponent, such as `P2 expert`."""
        kinds = {
            player: spec.source.class_name if spec.source else spec.name for player, spec in self.opponents.items()
        }
        return {player: f"P{player} {kind}" for player, kind in kinds.items()}

    def restore(self, saved: SavedGame) -> None:
        """Make a saved game's moves again. Call this first."""
        try:
            self._make_again(saved)
            is_faithful = [list(end.totals.values()) for end in self._ends] == [hole["totals"] for hole in saved.holes]
        except (InputError, LookupError, TypeError):
            is_faithful = False
        if not is_faithful:
            raise InputError("The moves in that saved game do not fit its cards. Choose another name for --save.")
        self.tutor = saved.tutor

    def _make_again(self, saved: SavedGame) -> None:
        if saved.holes and not saved.moves:
            for move in (move for hole in saved.holes for move in moves_in(hole, self.game)):
                self._apply(move)
            events = self.game.events(YOU)
            self.seen = max(count for count, event in enumerate(events, start=1) if isinstance(event, HoleEnded))
            return
        for move in saved.moves:
            if (player := self.game.current_player) in self.opponents and self.game.hole > len(saved.holes):
                self.game.suggest(self.opponents[player])  # so that it goes on with the same random numbers
            self._apply(move)
        self.seen = saved.seen

    def advance(self) -> list[Event]:
        """Let the others play until the person is to move or the game is over. Returns what the person newly saw."""
        try:
            while (player := self.game.current_player) in self.opponents:
                self._apply(self.game.suggest(self.opponents[player]))
        finally:
            new = self.game.events(YOU)[len(self.events) :]
            self.events += new
            self._save()
        return new

    def play(self, move: Move) -> list[Event]:
        """Make the person's move, and `advance`. An illegal move raises InputError and changes nothing."""
        self._view_to_move()
        self._apply(move)
        return self.advance()

    def mark_seen(self, count: int) -> None:
        """Note that the person has looked at this many events, so that a restart shows no peeked card again."""
        self.seen = count
        self._save()

    def switch_the_tutor(self) -> None:
        self.tutor = not self.tutor
        self._save()

    def take_warning(self) -> str:
        """Any trouble with saving that the person has yet to be told of."""
        warning, self._warning = self._warning, ""
        return warning

    def ranking(self, *claims: Move, view: View | None = None) -> Ranking:
        """The person's options as the coach ranks them, now or in an earlier position."""
        return self._evaluator.rank(view or self._view_to_move(), *claims)

    def hint(self) -> Hint:
        ranking = self.ranking()
        other = better_for_the_game(ranking.view, [option.moves[0] for option in ranking.options[:_MOST_PLAYED_OUT]])
        return Hint(ranking.best.moves, hint_lines(ranking), for_the_game(ranking.view, *other) if other else "")

    def warning_against(self, move: Move) -> str:
        """Why the tutor stops a move, if it does. To stop a pass would tell the person that they could snap."""
        is_judged = self.tutor and not (self.view.phase == "snapping" and move == Move.skip())
        return tutor_warning(self.ranking(move), move) if is_judged else ""

    def review(self, hole: int) -> HoleReview:
        """The coach's review of a finished hole."""
        if hole not in self._reviews:
            self._reviews[hole] = review_hole(self._evaluator, YOU, self._decisions[hole], self._ends[:hole])
        return self._reviews[hole]

    def review_up_to(self, hole: int) -> GameReview:
        return GameReview([self.review(each) for each in range(1, hole + 1)])

    @cached_property
    def _evaluator(self) -> Evaluator:
        """It is made when it is first needed, since the expert may then have to learn the table."""
        return Evaluator(self.game.rules, self.game.players)

    def _apply(self, move: Move) -> None:
        decision = self._decision(move)
        self._ends += [event for event in self.game.apply(move) if isinstance(event, HoleEnded)]
        self._moves.append(move)
        if decision:
            self._decisions[decision.view.hole].append(decision)

    def _decision(self, move: Move) -> Decision | None:
        """What the coach will need, to judge a move that is about to be made."""
        player = self.game.current_player
        view = self.game.observe(player) if player else None
        if not view or (view.phase == "snapping" and move == Move.skip() and not matches_seen(view)):
            return None
        yardsticks = {name: self.game.suggest(name) for name in YARDSTICKS} if player == YOU else {}
        return Decision(view, move, yardsticks)

    def _view_to_move(self) -> View:
        if self.game.current_player != YOU:
            raise InputError("It is not your move.")
        return self.view

    def _save(self) -> None:
        if not self.file:
            return
        game, labels = self.game, tuple(spec.label for spec in self.opponents.values())
        if len(self._saved_holes) < len(self._ends):
            self._saved_holes = [{"arm": BASE, "game": 1, "rotation": 1} | asdict(hole) for hole in game.transcript()]
        moves = tuple(self._moves)
        saved = SavedGame(game.rules, labels, game.seed, self._saved_holes, moves, self.seen, game.over, self.tutor)
        self._warning = self.file.write(saved) or self._warning
