import pytest

from bot.rules.catalog import load_config
from bot.settings.shipped import all_preset_names


@pytest.mark.parametrize("name", all_preset_names())
def test_a_preset_alone_skips_validation_and_is_what_validation_would_make_of_it(name):
    alone, validated = load_config(preset=name), load_config("exempt:\n", preset=name)
    assert alone == validated
    assert alone.model_dump_json(exclude_unset=True) == validated.model_dump_json(exclude_unset=True)
