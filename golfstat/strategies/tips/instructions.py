"""What a reader must know beside the tips: how a turn goes, what the words mean, and how to use the tips."""

from golfstat.common.text import signed
from golfstat.rules.model import Rules
from golfstat.strategies.tips.definitions import tips_for
from golfstat.strategies.tips.tip import Numbers, face_down_value

_A_GAIN = (
    "Its gain is what the old card counts for, less the new one. "
    "Put it where it gains most by these tips. If it loses everywhere, throw a drawn card away."
)


def instructions(rules: Rules, numbers: Numbers) -> str:
    tips = [tip for tip in tips_for(rules) if tip.is_in(numbers)]
    unseen = "card that you have not seen" if rules.form.hidden else "face-down card"
    parts = [_a_turn(rules), _A_GAIN]
    parts += [
        rules.form.say(tip.when_dropped) for tip in tips_for(rules) if tip.when_dropped and not tip.is_in(numbers)
    ]
    parts.append(f"When you add up a score, count a {unseen} as {signed(face_down_value(rules))}.")
    if rules.ending == "final-round" and not rules.form.hidden:
        parts.append("In the final round, count it so too, and gain what a card takes off that score, in any place.")
    if rules.pairs != "none" and any(tip.names_lone_cards for tip in tips):
        twin = " and has no twin in its column" if rules.form.rows > 2 else ""
        parts.append(f"A lone card is a known one that is not matched{twin}.")
    return " ".join(parts + _on_turning_up(rules, numbers))


def _a_turn(rules: Rules) -> str:
    return (
        "A hole is one deal. Strokes are points, and the fewest win. "
        f"{rules.form.say(rules.form.family.how_a_hole_ends)} On your turn, take the top card of the pile or draw one "
        "from the stock, which is the face-down stack. It replaces a card of yours, which goes onto the pile."
    )


def _on_turning_up(rules: Rules, numbers: Numbers) -> list[str]:
    if not (rules.flip_on_refuse.startswith("must") or "reveal" in numbers):
        return []
    column = "as you would to cover a card" if "cover_early" in numbers else "with the most face-down cards"
    last = ["Leave your last one face down."] if rules.flip_on_refuse == "must-unless-last" else []
    return [f"To turn a card up after throwing one away, pick the column {column}.", *last]
