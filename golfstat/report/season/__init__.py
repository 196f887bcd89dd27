"""The report of `sheet`: how the games on some score sheets went."""

from golfstat.report.season.summary import SeasonReport

__all__ = ["SeasonReport"]
