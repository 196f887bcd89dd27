"""What the person is asked, in the terminal and in the browser, and the labels of the buttons."""

from golfstat.common.text import counted
from golfstat.game.view import View
from golfstat.game.wording import spoken
from golfstat.play.controls import BACK, CONFIRM, MATCH, PILE, Controls
from golfstat.rules.prose import POWER_EFFECTS

_SKIPS = {"holding": "Turn nothing", "deciding": "Leave them", "calling": "Play on"}


def buttons(controls: Controls) -> dict[str, str]:
    """The label of each target that is not on the table."""
    labels = {
        CONFIRM: "Show the match",
        "swap": "Swap them",
        "knock": controls.view.rules.form.call.capitalize(),
        "skip": _SKIPS.get(controls.view.phase, "Pass"),
        MATCH: "Claim a match",
        BACK: "Put it back" if controls.picked == (PILE,) and controls.holds_the_top else "Go back",
    }
    targets = controls.targets
    return {target: label for target, label in labels.items() if target in targets}


def prompt(controls: Controls) -> str:
    view, rules = controls.view, controls.view.rules
    if MATCH in controls.picked:
        return "Choose two or more of your cards that you believe have the same rank."
    if view.phase == "opening":
        turned = rules.form.slots - list(view.layout.values()).count(None)
        return f"Turn up {counted(rules.opening_flips - turned, 'more card' if turned else 'card')} of yours."
    if controls.is_refusing:
        return "Now turn up one of your cards."
    if controls.holds_the_top and view.top:
        return f"You picked up the {spoken(view.top, rules)}. Choose the card to replace."
    if view.phase == "choosing":
        return _choosing_prompt(view)
    if view.drawn:
        power = f" Refusing it lets you {POWER_EFFECTS[view.drawn.power]}." if view.drawn.power in POWER_EFFECTS else ""
        return f"You drew the {spoken(view.drawn, rules)}. Replace a card with it, or refuse it onto the pile.{power}"
    if view.phase == "power" and view.top:
        return "Now choose the other card." if controls.picked else f"You may {POWER_EFFECTS[view.top.power]}."
    if view.phase == "snapping" and view.top:
        return f"Snap? Choose any card that you know to match the {spoken(view.top, rules)}."
    return {
        "deciding": "Swap these two cards?",
        "giving": "Choose a card of yours to give in its place.",
        "calling": f"Will you {rules.form.call}?",
    }[view.phase]


def _choosing_prompt(view: View) -> str:
    turn = "Your last turn" if view.closer else "Your turn"
    flip = " Or just turn up a card of yours." if any(move.kind == "flip" for move in view.moves) else ""
    return f"{turn}. Draw from the stock{', or take from the pile' if view.top else ''}.{flip}"
