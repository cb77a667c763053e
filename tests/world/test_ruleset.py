from decimal import Decimal

import pytest

from fogline.rules.ruleset import Rules, as_toml
from fogline.server.settings import Settings, SettingsError


def rules_from(tmp_path, text, encoding="utf-8"):
    (tmp_path / "rules.toml").write_text(text, encoding=encoding)
    return Settings(rules_file=tmp_path / "rules.toml").rules()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_overrides_only_the_numbers_that_it_names(tmp_path, encoding):
    rules = rules_from(
        tmp_path, "[surveying.master]\r\nradius = 5\r\n[drift.base]\r\nslow = 0.35\r\nfast = 7", encoding
    )
    assert (rules.surveying.master.radius, rules.surveying.master.survey_minutes) == (5, 12)
    assert (rules.drift.base.slow, rules.drift.base.fast) == (Decimal("0.35"), 7)
    assert rules.travel == Rules().travel


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[travel]\nguess = 5", "unknown field `guess` - at `travel`"),
        ("[travel.minutes]\nroad = 0", ">= 1 - at `travel.minutes.road`"),
        ("[travel.minutes]\nroad = 1.5", "travel.minutes.road"),
        ("[drift.base]\nslow = 0.125", "slow must be from 0.01 to 100, with at most two decimal places"),
        ("[drift.base]\nslow = nan", "slow must be"),
        ("travel = 3", "Expected `object`"),
        ("[travel", "not valid TOML"),
    ],
)
def test_a_bad_rule_is_named(tmp_path, text, says):
    with pytest.raises(SettingsError, match=says):
        rules_from(tmp_path, text)


def test_the_game_runs_on_the_rules_that_it_is_given(tmp_path, server):
    server.game.rules = rules_from(
        tmp_path, "[travel.minutes]\nplains = 7\n[surveying.untrained]\nradius = 0"
    )
    player = server.gm.character()
    player.go("AREA_SWEEP")
    assert player.tile(10, 5, "travelMinutes") == 7
    assert list(player.states().values()).count("EXPLORED") == 1


def test_the_printed_rules_read_back_as_themselves(tmp_path):
    rules = rules_from(tmp_path, "[drift.base]\nslow = 0.35")
    assert rules_from(tmp_path, as_toml(rules)) == rules != Rules()
