"""A story for each command."""

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report.stories.compare import CompareStory
from golfstat.report.stories.duel import DuelStory, SweepStory
from golfstat.report.stories.league import LeagueStory
from golfstat.report.stories.simulate import SimulateStory
from golfstat.report.stories.study import StudyStory
from golfstat.report.story import Story

_STORIES: dict[str, type[Story]] = {
    "simulate": SimulateStory,
    "compare": CompareStory,
    "duel": DuelStory,
    "league": LeagueStory,
    "study": StudyStory,
}


def story_of(result: RunAnalysis) -> Story:
    plan = result.plan
    return SweepStory(result) if plan.command == "duel" and len(plan.arms) > 1 else _STORIES[plan.command](result)
