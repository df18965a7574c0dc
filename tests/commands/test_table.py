from pathlib import Path

from bot.commands.table import help_table


def test_the_manual_has_the_generated_table():
    assert help_table() in (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
