"""Which of the study's conclusions survive when `expert` plays every seat?"""

from typing import Any

from golfstat.analysis.estimate import clear_of
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import arm_name, experts_arm
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import gallery, numbers
from golfstat.report.grid import Grid
from golfstat.report.story import Section
from golfstat.rules.text import listed

_CLOSER, _SEAT, _COST = "closer_win_rate", "seat_win_share", "strokes_lost_opposite"
_VERDICTS = {True: "survives", False: "is reversed", None: "is not clear"}


def among_experts(result: RunAnalysis) -> Section:
    """Each conclusion is a quantity that the study says is above 0."""
    ordinary = _conclusions(
        arm_name("six", "sudden"), arm_name("six", "final-round"), arm_name("six", "sudden", "racer")
    )
    experts = _conclusions(experts_arm("sudden"), experts_arm("final-round"), experts_arm("sudden", "racer"))
    before, after = ({said: result.combined(keys, _gap) for said, keys in each.items()} for each in (ordinary, experts))
    clear = clear_of(0, after)
    verdicts = {said: _VERDICTS[(after[said].value or 0) > 0 if clear[said] else None] for said in after}
    rows = [
        [said, *(numbers.change(each[said], METRICS[keys[0].metric]) for each in (before, after)), verdicts[said]]
        for said, keys in experts.items()
    ]
    note = "Each gap is in percentage points, cards or strokes. The experts play games of one hole."
    fallen = [
        f"that {said[0].lower()}{said[1:]} {verdict}"
        for said, verdict in verdicts.items()
        if verdict != _VERDICTS[True]
    ]
    told = f"Of {len(verdicts)} conclusions, {len(verdicts) - len(fallen)} clearly survive among experts."
    rates = {
        f"{size} players, {name}": FigureKey(experts_arm(ending), size, _CLOSER)
        for size in (2, 3, 4)
        for name, ending in (("sudden", "sudden"), ("final round", "final-round"))
    }
    return Section(
        "When experts play",
        [gallery.labelled(result, "experts", "How often the closer wins among experts", rates)],
        [
            "Every figure above describes one reconstructed player. Here expert, which taught itself, takes every "
            "seat. "
            "A conclusion survives if its gap still clearly goes the same way, though it may be far smaller. The costs "
            "of ordinary's own habits have no counterpart, since expert has none to change.",
            told + (f" The claim {listed(fallen)}." if fallen else ""),
        ],
        [Grid(["Conclusion", "Ordinary", "Experts", "Verdict"], [rows], note=note)],
    )


def _conclusions(sudden: str, final: str, racing: str) -> dict[str, list[FigureKey]]:
    """A figure that is above 0, or two of which the first is the larger."""
    conclusions = {}
    for size in (2, 4):
        conclusions[f"A final round hurts the closer at {size}"] = [
            FigureKey(arm, size, _CLOSER) for arm in (sudden, final)
        ]
        conclusions[f"The first seat beats the last at {size}"] = [
            FigureKey(sudden, size, _SEAT, seat) for seat in (1, size)
        ]
    return conclusions | {
        "A final round leaves fewer cards face down": [
            FigureKey(arm, 4, "face_down_others") for arm in (sudden, final)
        ],
        "Racing loses strokes": [FigureKey(racing, 4, _COST)],
    }


def _gap(first: Any, second: Any = 0) -> Any:
    return first - second
