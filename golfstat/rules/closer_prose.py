"""Words for the end of a hole that both families share: what the closer loses or gains, and who starts the next."""

from golfstat.common.text import signed, strokes_added
from golfstat.rules.model import Rules


def penalty(rules: Rules, cards: str) -> str:
    """What happens to a beaten closer, or nothing. `cards` is the game's word for a player's score."""
    if isinstance(rules.closer_penalty, int):
        return strokes_added(rules.closer_penalty) if rules.closer_penalty else ""
    return {
        "none": "",
        "double": "doubles a score above 0",
        "double-plus-5": "doubles a score above 0, and then adds 5 strokes",
        "highest": f"adds the highest {cards}",
        "takes-highest": f"takes the highest {cards} in place of their own",
    }[rules.closer_penalty]


def reward(rules: Rules) -> str:
    """What happens to an unbeaten closer, or nothing."""
    if rules.closer_score != "off":
        return f"scores {signed(rules.closer_score - rules.closer_bonus)}"
    return strokes_added(-rules.closer_bonus) if rules.closer_bonus else ""


def starter(rules: Rules) -> str:
    return rules.form.say(
        {
            "next-player": "The deal moves left.",
            "winner": "The last hole's winner moves first.",
            "closer": "The last hole's {closer} moves first. If it had none, the deal moves left.",
            "winner-lowest-total": "The last hole's winner moves first. A tie goes to the lower total.",
        }[rules.starter]
    )
