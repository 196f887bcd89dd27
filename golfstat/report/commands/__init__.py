"""The report of each command that saves a run."""

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import is_sweep
from golfstat.report.commands.compare import CompareReport
from golfstat.report.commands.duel import DuelReport
from golfstat.report.commands.league import LeagueReport
from golfstat.report.commands.simulate import SimulateReport
from golfstat.report.commands.study import StudyReport
from golfstat.report.commands.sweep import SweepReport
from golfstat.report.run_report import RunReport

_REPORTS: dict[str, type[RunReport]] = {
    "simulate": SimulateReport,
    "compare": CompareReport,
    "duel": DuelReport,
    "league": LeagueReport,
    "study": StudyReport,
}


def report_of(result: RunAnalysis) -> RunReport:
    return SweepReport(result) if is_sweep(result.plan) else _REPORTS[result.plan.command](result)
