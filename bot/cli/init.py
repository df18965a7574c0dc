"""`relnote init`: write a first config for a checkout."""

import os
import sys
import textwrap
from collections import Counter
from itertools import chain
from pathlib import Path

import click

from bot.cli.terminal import printable
from bot.local.checkout import Template, top_above
from bot.local.files import create_text, replace_text
from bot.local.merged import merged_pulls
from bot.local.project import chosen_config, with_checkout_settings
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.notes.reading import read_notes
from bot.onboarding.proposal import style_in_force
from bot.onboarding.replay import ReplayOutcome, replay, rules_by_note
from bot.onboarding.template import describe, offer_block
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.service.survey import RECENT_CHANGES, survey
from bot.settings.config import CONFIG_PATH
from bot.settings.dialect import Dialect
from bot.text.sentences import series

_EXAMPLES = 3
_PATHS_NAMED = 6


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--add-block/--no-add-block", default=None, help="Whether to add a block to a template that lacks one.")
def command(folder: Path, add_block: bool | None) -> None:
    """Write a config that suits a checkout's template and changelogs.

    An existing config is left as it is.
    """
    templates, template, changelogs, proposal = survey(folder)
    history = changelogs.history
    earlier = f"{series(changelogs.paths, most=_PATHS_NAMED)}, with {counted(len(history.notes), 'note')}"
    read = {
        "Template": "none found" if template.text is None else str(template.path),
        "Changelogs": earlier if changelogs.paths else "none found",
    }
    _print_table(read | proposal.inferred)
    for reason in changelogs.left_out:
        _print(f"{'Left out:':<14}{reason}")
    _print("\nThe style is learnt anew as your notes change, unless the config sets it. Today it is:\n")
    _print_table(style_in_force(proposal.config, history))
    _print("")

    path = folder / CONFIG_PATH
    config = proposal.config
    if os.path.lexists(path):
        _print(f"{path} exists, and is left as it is. This is what would have been written:\n")
        _print(textwrap.indent(proposal.text.rstrip(), "    "))
        config = chosen_config(None, path) or config
    else:
        create_text(path, proposal.text)
        _print(f"Wrote {path}. It takes effect once it is on the default branch.")
    if config.labels.managed:
        _print("\nThe config needs these labels. Create any that are missing, since relnote may not be allowed to:\n")
        _print(textwrap.indent("\n".join(config.labels.managed), "    "))
    config = with_checkout_settings(config, folder)
    if config.notes.origins[0] == "description":
        for each in templates:
            _advise_on(each, "The template" if len(templates) == 1 else str(each.path), config.dialect, add_block)
    if top := top_above(folder):
        _print(f"\nOnly the config at the top of a repository counts, and that is {top}. Run `relnote init` there.")
    _print_replay(folder, Context(Pull(), config, history))


def _print(text: str) -> None:
    click.echo(printable(text))


def _print_table(findings: dict[str, str]) -> None:
    for subject, finding in findings.items():
        _print(f"{subject + ':':<14}{finding}")


def _print_replay(folder: Path, context: Context) -> None:
    replayed = replay(merged_pulls(folder, context.config, RECENT_CHANGES), context)
    if not replayed:
        _print(f"\n{_trial_summary(rules_by_note(context))}")
        return
    with_note = " whose notes git or the changelog has" if context.config.notes.origins[0] == "description" else ""
    _print(f"\nOn the latest {counted(len(replayed), 'merged change')}{with_note}, relnote would have:\n")
    for outcome in ReplayOutcome:
        changes = [it for it in replayed if it.outcome is outcome]
        if changes:
            _print(f"  {outcome.value.format(len(changes))}")
        if outcome is ReplayOutcome.QUIET:
            continue
        for change in changes[:_EXAMPLES]:
            number = f"#{change.pull.number} " if change.pull.number else ""
            _print(f"    {number}{textwrap.shorten(change.pull.title, 100)}\n      {change.message}".rstrip())


def _trial_summary(rules_of_notes: list[list[str]]) -> str:
    if not rules_of_notes:
        return "There are no merged changes or earlier notes to try the config on."
    tried = counted(len(rules_of_notes), "note")
    passed = f"{rules_of_notes.count([])} of the latest {tried} would pass with no finding."
    commonest = Counter(chain(*rules_of_notes)).most_common(_EXAMPLES)
    rules = ", ".join(f"{rule} ({count})" for rule, count in commonest)
    return f"{passed} The rest would get advice, which blocks nothing, mostly from {rules}." if rules else passed


def _advise_on(template: Template, name: str, dialect: Dialect, add_block: bool | None) -> None:
    reading = read_notes(template.text or "", dialect)
    if not reading.blocks:
        _offer_block(template, name, dialect, add_block)
    elif all(block.defect for block in reading.blocks):
        _print(f"\n{name} has a malformed block, which every pull request would start with.")
        _print(f"`relnote check {template.path}` says what is wrong.")
    elif reading.note:
        _print(f"\n{name} has sample text that would pass as an author's note. Move it into an HTML comment.")


def _offer_block(template: Template, name: str, dialect: Dialect, add: bool | None) -> None:
    offer = offer_block(template.text or "", dialect)
    if template.text is None:
        lack = "There is no pull request template"
    elif offer.under_own_heading:
        lack = f"{name} has a section for the note, but text under a heading is not read"
    else:
        lack = f"{name} has no place for a note"
    _print(f"\n{lack}, and a pull request without {describe(dialect)} fails the check. This gives authors one:\n")
    _print(textwrap.indent(offer.addition, "    "))
    if add is None and sys.stdin.isatty() and sys.stdout.isatty():
        add = click.confirm(printable(f"Add it to {template.path}?"), default=True)
    if not add:
        _print(f"`relnote init --add-block` adds it to {template.path}.")
        return
    if all(block.defect for block in read_notes(offer.template, dialect).blocks):
        raise UserError(f"{template.path} ends inside a code block. Close that, and run this again.")
    write = create_text if template.text is None else replace_text
    write(template.path, offer.template)
    _print(f"Added it to {template.path}.")
