"""The open forms of Golf as a PettingZoo environment. It needs the extra `rl`: see docs/learning.md."""

from collections.abc import Mapping
from typing import Any, Unpack

from golfstat.rules.options import RuleOptions

try:
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs PettingZoo. Install it with: pip install "golfstat[rl]"'
    ) from error

from golfstat.pettingzoo.environment import GolfEnv

__all__ = ["GolfEnv", "env"]


def env(
    players: int | str = 2,
    opponents: str | Mapping[int, str] | None = None,
    render_mode: str | None = None,
    **options: Unpack[RuleOptions],
) -> Any:
    """An AEC environment whose episode is one game.

    `opponents` is a strategy for every player but the first, or a strategy for each of some players by number.
    """
    return OrderEnforcingWrapper(GolfEnv(players, opponents, render_mode, **options))
