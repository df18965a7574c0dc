"""A plan as the dry run prints it."""

from collections.abc import Iterator
from typing import assert_never

import click

from bot.cli.report import as_diff, section
from bot.cli.terminal import printable
from bot.model import actions
from bot.model.actions import Action


def as_text(plan: list[Action]) -> Iterator[str]:
    yield "\n" + click.style("The App would:" if plan else "The App would write nothing.", bold=True)
    for action in plan:
        yield from _lines(action)


def _lines(action: Action) -> list[str]:
    match action:
        case actions.PostCheck(_, _, check, run):
            buttons = "".join(f" [{button.label}]" for button in check.buttons)
            return [section(f"{'Update' if run else 'Post'} the check: {check.conclusion}{buttons}", check.summary)]
        case actions.AddLabel(name) | actions.RemoveLabel(name):
            return [f"\n{'Add' if isinstance(action, actions.AddLabel) else 'Remove'} the label {printable(name)}"]
        case actions.PostFeedback(channel, body, post):
            return [section(f"Edit its {channel}" if post else f"Post a {channel}", body)]
        case actions.DeleteComment():
            return ["\nDelete its comment"]
        case actions.PostInline(_, _, comments):
            return [section(f"Comment on line {each.line} of {each.path}", each.body) for each in comments]
        case actions.EditBody(before, body):
            return ["\nEdit the description", *as_diff("description", before, body)]
        case actions.EditTitle(before, title):
            return ["\nEdit the title", *as_diff("title", before, title)]
        case actions.React(_, content):
            return [f"\nReact to the command with {content}"]
        case actions.Reply(body):
            return [section("Reply", body)]
        case _:
            assert_never(action)
