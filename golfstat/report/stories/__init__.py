"""A story for each command."""

from golfstat.analysis.result import Result
from golfstat.report.stories.compare import CompareStory
from golfstat.report.stories.simulate import SimulateStory
from golfstat.report.story import Story

_STORIES: dict[str, type[Story]] = {"simulate": SimulateStory, "compare": CompareStory}


def story_of(result: Result) -> Story:
    return _STORIES[result.plan.command](result)
