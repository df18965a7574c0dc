"""`relnote init`: write a first config for a checkout."""

import os
import sys
import textwrap
from contextlib import chdir
from pathlib import Path

import click

from bot.cli.options import checkout_history
from bot.cli.terminal import printable, showing_progress
from bot.local.checkout import Template, find_templates, top_above
from bot.local.files import create_text, replace_text
from bot.local.project import chosen_config, find_in, with_checkout_settings
from bot.model.errors import UserError
from bot.notes.reading import read_notes
from bot.onboarding.proposal import style_in_force, written_down
from bot.onboarding.template import describe, offer_block
from bot.review.phrases import counted
from bot.rules.catalog import load_config
from bot.service.rehearsal import write_last_release_again
from bot.settings.config import CONFIG_PATH
from bot.settings.dialect import Dialect
from bot.settings.found import with_found

_EXAMPLES = 3


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--add-block/--no-add-block", default=None, help="Whether to add a block to a template that lacks one.")
def command(folder: Path, add_block: bool | None) -> None:
    """Write down as a config what relnote finds in a checkout, and try it on the last release.

    relnote finds the same with no config. An existing one is left as it is.
    """
    path = folder / CONFIG_PATH
    existing = chosen_config(None, path) if os.path.lexists(path) else None
    found = find_in(folder)
    config = with_checkout_settings(with_found(existing or load_config(preset=found.preset), found), folder)
    if config.notes.origins[0] == "description" and (config.notes.required or add_block):
        templates = find_templates(folder)
        for each in templates:
            _advise_on(each, "The template" if len(templates) == 1 else str(each.path), config.dialect, add_block)
        found = found if templates == find_templates(folder) else find_in(folder)
    history = checkout_history(folder, config)
    text = written_down(found, history)
    _print("\n".join([*found.evidence.values(), f"The preset that fits is {found.preset}."]))
    _print(f"\nThe style is learnt anew as your notes change. From {counted(len(history.notes), 'note')}, it is now:\n")
    for subject, style in style_in_force(load_config(text), history).items():
        _print(f"{subject + ':':<14}{style}")

    if existing:
        _print(f"\n{path} exists, and is left as it is. This is what would have been written:\n")
        _print(textwrap.indent(text.rstrip(), "    "))
    else:
        create_text(path, text)
        _print(f"\nWrote {path}. It takes effect once it is on the default branch.")
    if config.labels.managed:
        _print("\nThe config needs these labels. Create any that are missing, since relnote may not be allowed to:\n")
        _print(textwrap.indent("\n".join(config.labels.managed), "    "))
    if top := top_above(folder):
        _print(f"\nOnly the config at the top of a repository counts, and that is {top}. Run `relnote init` there.")
    elif changelog := config.changelog.path or found.changelog:
        _print_comparison(folder, changelog)
    else:
        _print("\nNo one file holds your releases, so none is compared. `relnote changelog --to TAG` writes one again.")


def _print(text: str) -> None:
    click.echo(printable(text))


def _print_comparison(folder: Path, changelog: str) -> None:
    try:
        with chdir(folder), showing_progress("Writing the last release again"):
            name, comparison = write_last_release_again(changelog)
    except UserError as error:
        _print(f"\nThe last release cannot be written again, to compare with yours. {error}")
        return
    pairs, missed, surplus = comparison.pairs, comparison.missed, comparison.surplus
    counts = [f"{len(pairs)} of {len(pairs) + len(missed)} entries found", f"{len(surplus)} that you left out"]
    if any(theirs.place.section for theirs, _ in pairs):
        counts.append(f"{comparison.well_placed} in the right section")
    _print(f"\nWith this config, relnote wrote {name} again: {', '.join(counts)}.")
    for title, entries in (("Not found", missed), ("Left out by you", surplus)):
        for entry in entries[:_EXAMPLES]:
            _print(f"  {title}: {textwrap.shorten(entry.parts.text, 100)}")


def _advise_on(template: Template, name: str, dialect: Dialect, add_block: bool | None) -> None:
    """Offer a note block to a template that has none, or warn of a malformed block or sample text."""
    reading = read_notes(template.text or "", dialect)
    if not reading.blocks:
        _offer_block(template, name, dialect, add_block)
    elif all(block.defect for block in reading.blocks):
        _print(f"{name} has a malformed block, which every pull request would start with.")
        _print(f"`relnote check {template.path}` says what is wrong.\n")
    elif reading.note:
        _print(f"{name} has sample text that would pass as an author's note. Move it into an HTML comment.\n")


def _offer_block(template: Template, name: str, dialect: Dialect, add: bool | None) -> None:
    """Print the note block that the template lacks, and write it to the file if the user agrees."""
    offer = offer_block(template.text or "", dialect)
    if template.text is None:
        lack = "There is no pull request template"
    elif offer.under_own_heading:
        lack = f"{name} has a section for the note, but text under a heading is not read"
    else:
        lack = f"{name} has no place for a note"
    _print(f"{lack}, and a pull request without {describe(dialect)} fails the check. This gives authors one:\n")
    _print(textwrap.indent(offer.addition, "    "))
    if add is None and sys.stdin.isatty() and sys.stdout.isatty():
        add = click.confirm(printable(f"Add it to {template.path}?"), default=True)
    if not add:
        _print(f"`relnote init --add-block` adds it to {template.path}.\n")
        return
    if all(block.defect for block in read_notes(offer.template, dialect).blocks):
        raise UserError(f"{template.path} ends inside a code block. Close that, and run this again.")
    write = create_text if template.text is None else replace_text
    write(template.path, offer.template)
    _print(f"Added it to {template.path}.\n")
