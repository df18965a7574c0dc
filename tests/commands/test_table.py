from pathlib import Path

from bot.commands.table import COMMANDS


def test_the_manual_has_the_generated_table():
    table = "\n".join(f"| `{command.usage}` | {command.does} |" for command in COMMANDS)
    assert f"|---|---|\n{table}" in (Path(__file__).parents[2] / "docs/reviews.md").read_text(encoding="utf-8")
