"""The outcome of `train`, as data."""

from typing import Any

from golfstat.experiments.train import Training


def training_fields(done: Training) -> dict[str, Any]:
    facts = {"weights": str(done.path), "seed": done.seed, "holes": done.holes, "complete": done.complete}
    return {"command": "train", **facts, "opponent": done.opponent, "strokes_lost": done.strokes_lost.fields}
