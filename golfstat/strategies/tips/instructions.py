"""What a reader must know, beside the tips, to play exactly as they do."""

from golfstat.common.text import signed
from golfstat.rules.model import Rules
from golfstat.strategies.tips.definitions import tips_for
from golfstat.strategies.tips.tip import Numbers, face_down_value


def instructions(rules: Rules, numbers: Numbers) -> str:
    tips = [tip for tip in tips_for(rules) if tip.is_in(numbers)]
    unseen = "card that you have not seen" if rules.form.hidden else "face-down card"
    parts = [rules.form.say(tip.when_dropped) for tip in tips_for(rules) if tip.when_dropped and not tip.is_in(numbers)]
    parts.append("With a card in your hand, use the first tip that fits. If none does, throw the card away.")
    if any(tip.forbids for tip in tips):
        parts.append("A “never” overrules the other tips: if it rules out a place for your card, use the next best.")
    parts.append(f"In every sum, count a {unseen} as {signed(face_down_value(rules))}.")
    if rules.pairs != "none" and any(tip.names_lone_cards for tip in tips):
        twin = " and has no twin in its column" if rules.form.rows > 2 else ""
        parts.append(f"A lone card is a known one that is not matched{twin}.")
    return " ".join(parts + _on_turning_up(rules, numbers))


def _on_turning_up(rules: Rules, numbers: Numbers) -> list[str]:
    if not (rules.flip_on_refuse.startswith("must") or "reveal" in numbers):
        return []
    column = "as you would to cover a card" if "cover_early" in numbers else "with the most face-down cards"
    last = ["Leave your last one face down."] if rules.flip_on_refuse == "must-unless-last" else []
    return [f"To turn a card up after throwing one away, pick the column {column}.", *last]
