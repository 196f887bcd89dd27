"""What the person sees: never a card that they have not been shown."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console

from golfstat.common.text import listed, signed
from golfstat.engine.hidden.transcript import HiddenMove
from golfstat.engine.hidden.view import FACE_UP
from golfstat.engine.jit import Record
from golfstat.engine.rulebook import DOWN
from golfstat.engine.transcript import Hole, Move
from golfstat.report.cards import boxed, side_by_side
from golfstat.report.hidden_replay import aftermath
from golfstat.report.terminal import show_table, show_text
from golfstat.report.text_table import TextTable
from golfstat.rules.model import Rules


class Screen:
    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules, self.names, self.console = rules, names, Console()
        self._told: tuple[object, int] = None, 0

    def say(self, text: str, style: str = "") -> None:
        show_text(self.console, text, style)

    def ask(self, question: str) -> str:
        """Raises EOFError when there is nobody left to answer."""
        self.say(question, "cyan")
        return input("> ").strip().lower()

    def glimpse(self, text: str) -> None:
        """Show something that must then be remembered. The other screen keeps it out of the scroll-back too."""
        with self.console.screen(hide_cursor=False):
            self.console.clear()
            self.say(text, "bold")
            self.ask("Press Enter to put it back.")

    def table(self, view: Record, player_at: Sequence[int]) -> None:
        layouts = {player: self._faces(view, seat) for seat, player in enumerate(player_at)}
        print("", *self._layouts([layouts[player] for player in sorted(layouts)]), sep="\n")
        top = "empty" if view["top"] == DOWN else self.rules.deck.names[view["top"]]
        out = [
            f"{self.names[player]} ended the hole: last turn."
            for seat, player in enumerate(player_at)
            if seat == view["closer"]
        ]
        self.say(" ".join([f"Pile: {top}. Stock: {view['stock_size']} cards.", *out]))

    def move(self, move: Move | HiddenMove) -> None:
        """A move may be told while it is under way. Telling it again adds only what is new."""
        lines = [self._card_play(move)]
        if isinstance(move, HiddenMove):
            unseen = move.snap and move.snap | {"penalty": move.snap["penalty"] and "a card"}
            lines += [f"  {line}" for line in aftermath(replace(move, snap=unseen))]
        last_move, told = self._told
        for line in lines[told if move is last_move else 0 :]:
            self.say(line)
        self._told = move, len(lines)

    def _card_play(self, move: Move | HiddenMove) -> str:
        who, card = self.names[move.player - 1], move.card
        also = move.also if isinstance(move, HiddenMove) else []
        if isinstance(move, HiddenMove) and move.source == "stock" and move.slot:
            card = "a card"
        got = f"takes the {card}" if move.source == "pile" else f"draws {card}"
        if move.source == "knock":
            return f"{who} {self.rules.form.call}s."
        if move.slot is None:
            return f"{who} {got} and discards it" + (f", turning up slot {move.flip}." if move.flip else ".")
        if isinstance(move, HiddenMove) and move.matched is False:
            shown = [f"{move.hands[move.player - 1][slot - 1]} in slot {slot}" for slot in (move.slot, *also)]
            return f"{who} {got}, and shows {listed(shown)}, which do not match."
        return f"{who} {got} for slot{'s' * bool(also)} {listed([move.slot, *also])}, and discards {move.discard}."

    def scores(self, holes: Sequence[Hole], table: Record, player_at: Sequence[int]) -> None:
        width = table["shown"]["width"] if self.rules.form.hidden else self.rules.form.slots
        cards = [table["cards"][player_at.index(player), :width] for player in range(len(player_at))]
        print(
            "",
            *self._layouts([["" if card == DOWN else self.rules.deck.names[card] for card in each] for each in cards]),
            sep="\n",
        )
        rows = [[f"Hole {hole.hole}", *map(signed, hole.scores)] for hole in holes]
        show_table(self.console, TextTable(["", *self.names], [rows, [["Total", *map(signed, holes[-1].totals)]]]))

    def _faces(self, view: Record, seat: int) -> list[str]:
        """A card that is face down shows its slot's number in brackets."""
        names = self.rules.deck.names
        if not self.rules.form.hidden:
            faces = view["faces"][seat, : self.rules.form.slots]
            return [f"[{slot}]" if card == DOWN else names[card] for slot, card in enumerate(faces, start=1)]
        return [
            names[view["faces"][seat, slot]]
            if view["sighting"][seat, slot] == FACE_UP
            else f"[{slot + 1}]" * int(view["filled"][seat] >> slot & 1)
            for slot in range(view["width"])
        ]

    def _layouts(self, layouts: Sequence[list[str]]) -> list[str]:
        columns = self.rules.form.columns
        return side_by_side(
            [
                [name, *boxed(cards + [""] * (-len(cards) % columns), columns)]
                for name, cards in zip(self.names, layouts, strict=True)
            ]
        )
