"""The main job against the published study's figures."""

import pytest

from golfstat.commands.compare import compare


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return compare(games="50k", seed=1, summary_only=True, out=tmp_path_factory.mktemp("run"))


@pytest.mark.parametrize(("arm", "rates"), [("sudden", (0.874, 0.806, 0.734)), ("final-round", (0.730, 0.623, 0.540))])
def test_closer_rates(result, arm, rates):
    for players, rate in zip((2, 3, 4), rates, strict=True):
        assert result.figure(arm, players, "closer_win_rate").value == pytest.approx(rate, abs=0.025)


def test_face_down_cards_seats_and_totals_are_close(result):
    for arm, cards in (("sudden", 1.5), ("final-round", 1.0)):
        assert result.figure(arm, 4, "face_down_others").value == pytest.approx(cards, rel=0.2)
    for players, share, total in ((2, 0.575, 92), (4, 0.319, 118)):
        assert result.figure("sudden", players, "seat_win_share", seat=1).value == pytest.approx(share, abs=0.03)
        assert result.figure("sudden", players, "game_score").value == pytest.approx(total, rel=0.1)
