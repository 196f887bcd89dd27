"""What the person sees: never a card that they have not been shown."""

import os
import select
import sys
import time
from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType

from golfstat.cli.terminal import draw
from golfstat.coach import coaching
from golfstat.coach.review import GameReview, HoleReview
from golfstat.game.drawing import EMPTY, inline, table_lines
from golfstat.game.events import HoleEnded
from golfstat.game.score_card import score_card, score_notes, workings
from golfstat.game.view import View
from golfstat.play.tableau import Tableau
from golfstat.report.parts import Pairs, Paragraph, TextTable
from golfstat.rules.layouts import FACE_DOWN
from golfstat.rules.model import Rules

_GRACE = 0.5  # For this many seconds after a timed question, a late answer is thrown away.


class Screen:
    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules, self.names, self.console = rules, dict(enumerate(names, start=1)), Console()

    def say(self, text: str, style: str = "") -> None:
        draw(self.console, Paragraph(text, style))

    def ask(self, question: str) -> str:
        """Ask a question and return the answer. Raises EOFError when there is nobody left to answer."""
        self.say(question, "cyan")
        return input("> ").strip().lower()

    @property
    def can_wait_briefly(self) -> bool:
        """Only a Unix terminal can tell whether a line has been typed."""
        return sys.stdin.isatty() and os.name == "posix"

    def ask_briefly(self, question: str, seconds: float) -> str | None:
        """The answer, or None if none came in time. One that comes just too late is dropped, and answers nothing."""
        import termios

        self.say(question, "cyan")
        if select.select([sys.stdin], [], [], seconds)[0]:
            return input().strip().lower()
        time.sleep(_GRACE)
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        return None

    def glimpse(self, cards: Mapping[tuple[int, int], str]) -> None:
        """Show cards, by owner and slot, that must then be remembered. They are kept out of the scroll-back too."""
        lines = [f"{self.names[owner]}, slot {slot}: {card}" for (owner, slot), card in cards.items()]
        with self.console.screen(hide_cursor=False):
            if not self.console.legacy_windows:
                self.console.clear()
            for line in lines:
                self.say(line, "bold")
            self.ask("Remember what you see, and press Enter to hide it.")
        if self.console.legacy_windows:  # it has no second screen, so the lines, the question and the answer are erased
            erase_the_line_above = Control((ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2))
            self.console.control(*[erase_the_line_above] * (len(lines) + 2))

    def table(self, view: View, last_move: str, with_seen_cards: bool = False) -> None:
        """In play only the face-up cards are drawn, since remembering the others is part of the game."""
        tableau = Tableau.of_view(view)
        layouts = dict(sorted(view.layouts.items())) if with_seen_cards else tableau.layouts
        scores = {player: view.score(layout) for player, layout in layouts.items()}
        print("", *table_lines(layouts, self.names, scores, self.rules.form), sep="\n")
        if last_move:
            self.say(f"Last move: {last_move}")
        closed = f"{self.rules.form.call}ed" if tableau.has_knocked else self.rules.form.say("{went_out}")
        warning = f" {self.names[view.closer]} {closed}, so this is the last round." if view.closer else ""
        self.say(view.pile_and_stock() + warning)

    def scores(self, holes: Sequence[HoleEnded]) -> None:
        """The last hole's cards, how each score came about, and the score card."""
        last = holes[-1]
        print("", *table_lines(last.layouts, self.names, last.layout_scores, self.rules.form), sep="\n")
        draw(self.console, Pairs(workings(last, self.names, self.rules)), Paragraph(""))
        card = score_card(holes, self.names, self.rules)
        columns = [[f"(with {stake}) {score}" if stake else score for score, stake in line.holes] for line in card]
        rows = [[f"Hole {hole.hole}", *scores] for hole, *scores in zip(holes, *columns, strict=True)]
        totals = ["Total", *(line.total for line in card)]
        draw(self.console, TextTable(["", *self.names.values()], [rows, [totals]]))
        for note in score_notes(last, self.names, self.rules):
            self.say(note)

    def hint(self, hint: coaching.Hint) -> None:
        self.say("Hint: the strokes that each move loses." if len(hint.lines) > 1 else "Hint:")
        draw(self.console, Pairs((f"{line.loss:>5}", f"{line.move}: {line.why}.") for line in hint.lines))
        if hint.for_the_game:
            self.say(hint.for_the_game, "bold")

    def hole_review(self, review: HoleReview) -> None:
        self.say(f"{coaching.hole_verdict(review)} {coaching.losses_in(review)}")
        if review.costly:
            self.say("Your costliest moves:")
        for judged in review.costly[: coaching.MOST_REVIEWED]:
            layout = _in_one_line(judged.ranking.view)
            self.say(f"- {coaching.occasion(judged)}, with {layout}: {coaching.verdict_with_reasons(judged)}")
        self.say(coaching.BASIS, "dim")

    def game_review(self, review: GameReview) -> None:
        self.say(f"{coaching.game_verdict(review)}\n", "bold")
        draw(self.console, coaching.error_table(review, self.names))
        for _, line in coaching.costliest_moves(review) if len(review.holes) > 1 else ():
            self.say(f"- {line}")


def _in_one_line(view: View) -> str:
    names = {slot: card.name if card else FACE_DOWN for slot, card in view.layout.items()}
    faces = [names.get(slot, EMPTY) for slot in range(1, max([*names, view.rules.form.slots]) + 1)]
    faces += [EMPTY] * (-len(faces) % view.rules.form.columns)
    return " ".join(inline(faces, view.rules.form.columns).split())
