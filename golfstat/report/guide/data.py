"""A guide as the fields of its JSON."""

from typing import Any

from golfstat.experiments.guide import SECONDS_A_DEAL, SECONDS_A_TURN, Guide


def guide_fields(guide: Guide) -> dict[str, Any]:
    stage, length = "leader_total" if guide.rules.holes == "off" else "holes_left", guide.length
    return {
        "command": "guide",
        "seed": guide.seed,
        "rules": guide.rules.model_dump(),
        "players": guide.players,
        "instructions": guide.instructions,
        "tips": [
            {"heading": tip.heading, "text": tip.text, "worth": tip.worth.fields | {"against": "ordinary"}}
            for tip in guide.tips
        ],
        "strategy": guide.strategy.label,
        "cost": guide.cost.fields | {"against": guide.against.label},
        "cost_among_novices": guide.cost_among_novices.fields,
        "handicaps": [
            {
                "weaker": each.weaker.label,
                "stronger": each.stronger.label,
                "strokes": each.handicap.value,
                "low": each.handicap.low,
                "high": each.handicap.high,
                "n": each.handicap.n,
                "stronger_wins": each.stronger_wins.fields,
            }
            for each in guide.matchups
        ],
        "chances": [{"behind": each.behind, stage: each.stage, **each.of_winning.fields} for each in guide.chances],
        "length": {
            "holes": length.holes.fields,
            "turns": length.turns.fields,
            "minutes": length.minutes.fields,
            "seconds_a_turn": SECONDS_A_TURN,
            "seconds_a_deal": SECONDS_A_DEAL,
        },
    }


def tip_records(guide: Guide) -> list[dict[str, object]]:
    """The tips alone, as rows for CSV or Markdown."""
    return [{"tip": tip.heading, "text": tip.text, **tip.worth.fields} for tip in guide.tips]
