"""`Trend`: which way some tested gaps go, over several tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from golfstat.analysis.estimate import Estimate, holm
from golfstat.analysis.figures import Difference
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.runs.plan import FigureKey

Direction = Literal["falls", "rises", "mixed", "unclear", "unmeasured"]
Dependence = Literal["depends", "hardly depends", "does not clearly depend"]


@dataclass(frozen=True)
class Trend:
    gaps: Mapping[FigureKey, Difference]

    @classmethod
    def of(cls, gaps: Mapping[FigureKey, Difference], keys: Iterable[FigureKey]) -> "Trend":
        return cls({key: gaps[key] for key in keys if key in gaps})

    def at(self, **fields: object) -> "Trend":
        """The part whose keys have these fields, as in `trend.at(among="expert")`."""
        keys = (key for key in self.gaps if all(getattr(key, name) == value for name, value in fields.items()))
        return Trend.of(self.gaps, keys)

    @property
    def falling(self) -> list[FigureKey]:
        return [key for key, (gap, clear) in self.gaps.items() if clear and (gap.value or 0) < 0]

    @property
    def rising(self) -> list[FigureKey]:
        return [key for key, (gap, clear) in self.gaps.items() if clear and (gap.value or 0) > 0]

    @property
    def clear(self) -> list[FigureKey]:
        return self.falling + self.rising

    @property
    def unmeasured(self) -> list[FigureKey]:
        """The tables that gave no interval."""
        return [key for key, (gap, _) in self.gaps.items() if gap.reach is None]

    @property
    def direction(self) -> Direction:
        """Which way the clear gaps go. The rest have no say."""
        if self.clear:
            return "mixed" if self.falling and self.rising else "falls" if self.falling else "rises"
        return "unmeasured" if len(self.unmeasured) == len(self.gaps) else "unclear"

    @property
    def is_everywhere(self) -> bool:
        """Whether the gap is clear at every table, and goes the same way at each."""
        return bool(self.gaps) and len(self.gaps) in (len(self.falling), len(self.rising))

    @property
    def is_tiny(self) -> bool:
        """Whether there are clear gaps, and even the far ends of their intervals are too small to notice."""
        return bool(self.clear) and all(
            _far_end(self.gaps[key].estimate) < METRICS[key.metric].noticeable for key in self.clear
        )

    @property
    def is_large(self) -> bool:
        return bool(self.clear) and not self.is_tiny

    @property
    def bound(self) -> float:
        """The largest gap, either way, that any interval allows."""
        return max((_far_end(gap) for gap, _ in self.gaps.values()), default=0.0)

    @property
    def largest(self) -> float:
        """The size of the largest clear gap, or 0."""
        return max(self.sizes(self.clear), default=0.0)

    @property
    def holds_for_whole_kinds(self) -> bool:
        """Whether, among each kind of player, the gap is clear at every table size or at none."""
        parts = [self.at(among=kind) for kind in {key.among for key in self.gaps}]
        return all(part.is_everywhere or not part.clear for part in parts)

    @property
    def dependence(self) -> Dependence:
        """For gaps between kinds of player: whether the figure depends on who plays."""
        if not self.clear:
            return "does not clearly depend"
        return "hardly depends" if self.bound < METRICS[self.clear[0].metric].noticeable else "depends"

    def sizes(self, keys: Iterable[FigureKey]) -> list[float]:
        """The gaps at these keys, without their signs."""
        return [abs(self.gaps[key].estimate.value or 0) for key in keys]


def trend_against(result: RunAnalysis, keys: Iterable[FigureKey], reference: Callable[[FigureKey], float]) -> Trend:
    """How these figures stand against a reference for each, tested as one family."""
    figures = {key: result.estimates[key] for key in keys}
    passes = holm([figure.p_against(reference(key)) for key, figure in figures.items()])
    return Trend(
        {
            key: Difference(figure.shifted(-reference(key)), passed and figure.excludes(reference(key)))
            for (key, figure), passed in zip(figures.items(), passes, strict=True)
        }
    )


def even_share(key: FigureKey) -> float:
    return 1 / int(key.players)


def _far_end(gap: Estimate) -> float:
    return max(abs(gap.low or 0), abs(gap.high or 0))
