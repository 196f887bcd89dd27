"""A tip's picture as shapes that HTML and PDF both draw. Lengths are in millimetres, from the top left."""

from dataclasses import dataclass

from golfstat.rules.model import Rules
from golfstat.strategies.tips.tip import Picture

CARD_WIDTH, CARD_HEIGHT = 4.8, 5.4
ACCENT, CARD_BACK = "#0072b2", "#c9d3dc"

_GAP, _SIGN_WIDTH = 0.6, 5.0


@dataclass(frozen=True)
class Shape:
    """A card, or a sign between cards, which has no outline."""

    left: float
    top: float
    label: str  # empty for a face-down card
    is_card: bool = True
    is_marked: bool = False


@dataclass(frozen=True)
class Drawing:
    shapes: list[Shape]
    description: str

    @property
    def width(self) -> float:
        return max(shape.left for shape in self.shapes) + CARD_WIDTH

    @property
    def height(self) -> float:
        return max(shape.top for shape in self.shapes) + CARD_HEIGHT


def drawing_of(picture: Picture, rules: Rules) -> Drawing:
    """The held card, if there is one, and then the layout."""
    form, shapes, left = rules.form, [], 0.0
    labels = [name.replace("-", "−").replace("*", "★") for name in rules.deck.names]
    if picture.held is not None:
        middle, left = (form.rows - 1) * (CARD_HEIGHT + _GAP) / 2, CARD_WIDTH + _SIGN_WIDTH
        shapes.append(Shape(0, middle, labels[picture.held], is_marked=True))
        shapes.append(Shape(left / 2, middle, "✗" if picture.is_next_players else "→", is_card=False))
    for slot in range(form.slots):
        row, column = divmod(slot, form.columns)
        label = labels[picture.showing[slot]] if slot in picture.showing else ""
        place = left + column * (CARD_WIDTH + _GAP), row * (CARD_HEIGHT + _GAP)
        shapes.append(Shape(*place, label, is_marked=slot == picture.slot))
    return Drawing(shapes, _described(picture, rules))


def _described(picture: Picture, rules: Rules) -> str:
    def place(slot: int) -> str:
        return f"row {slot // rules.form.columns + 1} of column {slot % rules.form.columns + 1}"

    showing = ", ".join(f"{rules.deck.spoken(card)} in {place(slot)}" for slot, card in picture.showing.items())
    layout = f"{'The next player shows' if picture.is_next_players else 'You show'}: {showing}."
    if picture.held is None:
        return layout
    move = "stays off the pile" if picture.slot is None else f"goes in {place(picture.slot)}"
    return f"{layout} Your {rules.deck.spoken(picture.held)} {move}."
