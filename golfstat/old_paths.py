"""Import paths of earlier releases. Each still works, and gives a `DeprecationWarning` that names the new one."""

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# Old path → new path, both below `golfstat`. A path is `module` or `module:name`. A name that is not listed has moved
# with its module.
MOVED = {
    "analysis.figures:Key": "analysis.figure_key:FigureKey",
    "analysis.night": "analysis.season",
    "analysis.night:Lead": "analysis.luck:Lead",
    "analysis.night:Night": "analysis.season:Season",
    "analysis.result": "result",
    "analysis.student": "analysis.significance",
    "cli.options:crew_options": "cli.options:executor_options",
    "cli.play_table.game": "cli.play_table.terminal_game",
    "cli.play_table.game:Game": "cli.play_table.terminal_game:TerminalGame",
    "cli.play_table.moves": "cli.play_table.prompts",
    "cli.play_table.moves:action_of": "cli.play_table.prompts:read_move",
    "cli.play_table.moves:hidden_hint": "game.wording:advised",
    "cli.present:show_story": "cli.present:show_summary",
    "cli.present_night": "cli.present_season",
    "engine.cache": "engine.kernel_cache",
    "engine.dice": "engine.rng",
    "engine.hidden.cards": "engine.hidden.hands",
    "engine.hidden.transcript": "game.turns",
    "engine.hidden.transcript:HiddenMove": "game.turns:HiddenTurn",
    "engine.hidden.transcript:Scribe": "game.event_recorder:Recorder",
    "engine.lanes": "engine.jit.simd",
    "engine.match": "engine.game_loop",
    "engine.scorecard": "engine.score_breakdown",
    "engine.table": "engine.open.table",
    "engine.transcript": "game.transcript",
    "engine.transcript:Move": "game.turns:Turn",
    "engine.units": "engine.jit.layer_ops",
    "engine.view": "engine.open.view",
    "errors": "common.errors",
    "experiments.advise:Advice": "game.move_ranking:Advice",
    "experiments.advise:behind_the_best": "game.move_ranking:behind_the_best",
    "experiments.amounts": "experiments.parse_numbers",
    "experiments.amounts:read_count": "common.text:read_count",
    "experiments.amounts:read_seed": "runs.seed:read_seed",
    "experiments.conduct": "experiments.run_experiment",
    "experiments.conduct:conduct": "experiments.run_experiment:run_experiment",
    "experiments.conduct:refuse_unknown": "rules.options:refuse_unknown",
    "experiments.options:RuleOptions": "rules.options:RuleOptions",
    "experiments.options:as_list": "rules.options:as_list",
    "experiments.options:chosen_settings": "rules.options:chosen_settings",
    "experiments.options:rule_arguments": "rules.options:rule_arguments",
    "experiments.sitting": "experiments.execute",
    "files": "common.files",
    "report.account": "report.summary",
    "report.account:Account": "report.summary:Summary",
    "report.advice:advice_grid": "report.advice:advice_table",
    "report.advice:in_words": "game.wording:advised",
    "report.cards": "game.drawing",
    "report.chart": "report.charts.model",
    "report.drawing": "report.charts.drawing",
    "report.export:as_json": "common.json_output:as_json",
    "report.export:story_csv": "report.export:summary_csv",
    "report.export:story_json": "report.export:summary_json",
    "report.export:story_markdown": "report.export:summary_markdown",
    "report.gallery": "report.charts.figures",
    "report.gallery:distribution": "report.charts.distributions:distribution",
    "report.gallery:seats": "report.charts.distributions:seats",
    "report.gallery:success": "report.charts.distributions:success",
    "report.grid": "report.text_table",
    "report.grid:Grid": "report.text_table:TextTable",
    "report.hidden_replay": "report.replay",
    "report.hidden_replay:aftermath": "game.wording:aftermath",
    "report.html:render_night": "report.html:render_season",
    "report.measures": "analysis.headline_metrics",
    "report.measures:games_won_by": "analysis.headline_metrics:games_won_by",
    "report.measures:title_of": "report.tables:title_of",
    "report.night": "report.season",
    "report.night:NightStory": "report.season.summary:SeasonReport",
    "report.pictures": "report.charts.pictures",
    "report.review_page:Point": "report.review_page:GraphPoint",
    "report.rulebook": "report.rules_listing",
    "report.stop": "report.stopping_reason",
    "report.stories": "report.commands",
    "report.stories:story_of": "report.commands:report_of",
    "report.stories.among_experts": "report.commands.study_guide",
    "report.stories.among_experts:among_experts": "report.commands.study_guide:Guide",
    "report.stories.compare": "report.commands.compare",
    "report.stories.compare:CompareStory": "report.commands.compare:CompareReport",
    "report.stories.duel": "report.commands.duel",
    "report.stories.duel:DuelStory": "report.commands.duel:DuelReport",
    "report.stories.duel:DuelsStory": "report.commands.challenger_base:ChallengerReport",
    "report.stories.duel:SweepStory": "report.commands.sweep:SweepReport",
    "report.stories.guide": "report.commands.study_guide",
    "report.stories.league": "report.commands.league",
    "report.stories.league:LeagueStory": "report.commands.league:LeagueReport",
    "report.stories.league:Standing": "analysis.verdicts.league:Standing",
    "report.stories.parts": "report.tables",
    "report.stories.parts:few": "report.charts.panels:few",
    "report.stories.parts:full_table": "report.tables:every_figure",
    "report.stories.parts:game_length_varies": "analysis.headline_metrics:game_length_varies",
    "report.stories.parts:shown_keys": "report.tables:keys_at",
    "report.stories.parts:table_sections": "report.charts.default_charts:standard_charts",
    "report.stories.parts:that_apply": "analysis.headline_metrics:measures_of",
    "report.stories.parts:with_players": "report.wording.names:at_tables",
    "report.stories.simulate": "report.commands.simulate",
    "report.stories.simulate:SimulateStory": "report.commands.simulate:SimulateReport",
    "report.stories.study": "report.commands.study",
    "report.stories.study:StudyStory": "report.commands.study:StudyReport",
    "report.story": "report.run_report",
    "report.story:Finding": "report.summary:Finding",
    "report.story:Section": "report.summary:Finding",
    "report.story:Story": "report.run_report:RunReport",
    "report.terminal:show_grid": "report.terminal:show_table",
    "report.words": "report.wording.statements",
    "rules.key": "rules.key_types",
    "rules.layout": "rules.parse_layout",
    "rules.nonsense": "rules.validation",
    "rules.nonsense:objections": "rules.validation:problems_with",
    "rules.text": "common.text",
    "runs.shelf": "runs.store",
    "runs.sources": "runs.strategy_copies",
    "sheets.block": "sheets.tables",
    "sheets.block:Block": "sheets.tables:SheetTable",
    "sheets.block:adds_up": "sheets.numbering:adds_up",
    "sheets.block:names_in": "sheets.lines:names_in",
    "sheets.block:numbers_in": "sheets.lines:numbers_in",
    "sheets.cells:read_pages": "sheets.files:read_pages",
    "sheets.numbered": "sheets.tables",
    "sheets.numbered:numbered_blocks": "sheets.tables:tables_on",
    "sheets.scores:read_block": "sheets.scores:read_group",
    "sheets.unnumbered": "sheets.tables",
    "sheets.unnumbered:unnumbered_blocks": "sheets.tables:headless_table",
    "sheets.words:is_a_name": "sheets.headings:is_a_name",
    "sheets.words:sum_in": "sheets.headings:sum_in",
    "sheets.words:is_aside": "sheets.headings:is_aside",
    "sheets.words:is_corner": "sheets.headings:is_corner",
    "simulation.batch:Played": "simulation.batch:BatchResult",
    "simulation.crew": "simulation.executors",
    "simulation.crew:Crew": "simulation.executors:ExecutorSetup",
    "simulation.crew:crew_for": "simulation.executors:choose_executor",
    "simulation.ledger": "simulation.running_sums",
    "simulation.ledger:Ledger": "simulation.running_sums:RunningSums",
    "simulation.process:spare_the_collector": "simulation.process:tune_gc",
    "simulation.room": "simulation.disk_space",
    "simulation.room:room_in": "simulation.disk_space:free_space",
    "simulation.warmup:rehearsal": "simulation.warmup:with_stand_ins",
    "strategies.adviser": "strategies.search.adviser",
    "strategies.bridge": "strategies.python.open_cards",
    "strategies.catalog:Strategy": "strategies.catalog:BuiltinStrategy",
    "strategies.counter": "strategies.counting.open_cards",
    "strategies.custom": "strategies.python",
    "strategies.custom.codes": "game.action_codes",
    "strategies.custom.context": "game.view_context",
    "strategies.custom.faults": "strategies.python.faults",
    "strategies.custom.move": "game.move",
    "strategies.custom.parameters": "strategies.python.parameters",
    "strategies.custom.seat": "strategies.python.engine_bridge",
    "strategies.custom.seat:CustomBot": "strategies.python.engine_bridge:PythonBot",
    "strategies.custom.seat:Seat": "strategies.python.engine_bridge:PythonSeat",
    "strategies.python.engine_bridge:Seat": "strategies.python.engine_bridge:PythonSeat",
    "strategies.custom.seat:custom_bot": "strategies.python.engine_bridge:python_bot",
    "strategies.custom.source": "strategies.python.source",
    "strategies.custom.template": "strategies.python.template",
    "strategies.custom.view": "game.view",
    "strategies.custom.view:Card": "game.card:Card",
    "strategies.custom.view:Played": "game.move:Played",
    "strategies.custom.view:Strategy": "strategies.python.strategy:Strategy",
    "strategies.expectation": "strategies.counting.expectation",
    "strategies.expert": "strategies.neural.open_cards",
    "strategies.gauge": "strategies.heuristic.gain_table",
    "strategies.gauge:calibrate": "strategies.heuristic.gain_table:fill_gain_table",
    "strategies.hidden": "strategies",
    "strategies.hidden.beliefs": "strategies.heuristic.beliefs",
    "strategies.hidden.bridge": "strategies.python.hidden_cards",
    "strategies.hidden.counter": "strategies.counting.hidden_cards",
    "strategies.hidden.knocking": "strategies.heuristic.knocking",
    "strategies.hidden.ordinary": "strategies.heuristic.hidden_cards",
    "strategies.hidden.random": "strategies.random.hidden_cards",
    "strategies.hidden.search": "strategies.search.hidden_cards",
    "strategies.imagination": "strategies.search.determinize",
    "strategies.learned": "strategies.neural.weights",
    "strategies.learned:Learned": "strategies.neural.weights:TrainedPlayer",
    "strategies.learned:learned_for": "strategies.neural.store:trained_player_for",
    "strategies.learned:shipped": "strategies.neural.store:shipped",
    "strategies.learned:shipped_for": "strategies.neural.store:shipped_for",
    "strategies.learning": "strategies.neural.training",
    "strategies.learning:Pupil": "strategies.neural.training:Trainer",
    "strategies.learning:untaught": "strategies.neural.training:untrained",
    "strategies.network": "strategies.neural.generation_1.network",
    "strategies.network:input_count": "strategies.neural.generation_1.sizes:input_count",
    "strategies.ordinary": "strategies.heuristic.open_cards",
    "strategies.random:bot": "strategies.random.open_cards:bot",
    "strategies.rollouts": "strategies.search.rollouts",
    "strategies.rollouts:mind_type": "strategies.search.rollouts:state_type",
    "strategies.search:bot": "strategies.search.open_cards:bot",
    "strategies.worth": "strategies.heuristic.layout_value",
    "strategies.worth:Outlook": "strategies.heuristic.layout_value:Weights",
}

_PACKAGE = "golfstat."
_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


class _ModuleWithOldNames(ModuleType):
    """A module that looks up in MOVED whatever it no longer holds."""

    def __getattr__(self, name: str) -> Any:
        module = self.__name__.removeprefix(_PACKAGE)
        if name == "__all__" and module in MOVED:
            kept = vars(importlib.import_module(_PACKAGE + MOVED[module]))
            renamed = (old.partition(":")[2] for old in MOVED if old.startswith(f"{module}:"))
            return [each for each in (*kept, *renamed) if not each.startswith("_")]
        new = MOVED.get(f"{module}:{name}") or (module in MOVED and f"{MOVED[module]}:{name}")
        if new and not name.startswith("__"):
            new_module, _, new_name = new.partition(":")
            home = importlib.import_module(_PACKAGE + new_module)
            if hasattr(home, new_name):
                _warn(f"{module}:{name}", new)
                return getattr(home, new_name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _SourceLoader(SourceFileLoader):
    """Loads a module that still exists, but has lost some names."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)


class _OldPathImporter:
    """Finds the modules that MOVED mentions, and stands in for those that no longer exist."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        module = name.removeprefix(_PACKAGE)
        if not name.startswith(_PACKAGE) or module not in _OLD_MODULES:
            return None
        if module in MOVED:
            is_package = any(other.startswith(f"{module}.") for other in _OLD_MODULES)
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.loader.path)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PACKAGE)
        _warn(old, MOVED[old])


def _warn(old: str, new: str) -> None:
    message = f"{_PACKAGE}{old} is replaced by {_PACKAGE}{new}".replace(":", ".")
    warnings.warn(f"{message}. Only the names that golfstat exports are its API.", DeprecationWarning, stacklevel=3)


def install() -> None:
    sys.meta_path.insert(0, _OldPathImporter())
