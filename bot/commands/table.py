"""Every command. The help, the buttons and the manual's table come from these rows."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.commands import edits, reviewing
from bot.commands.request import Access, Invocation, Progress
from bot.model.actions import CheckButton


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    run: Callable[[Progress, Invocation], None]
    does: str
    takes: str = ""
    needs: Access = Access.EDITOR
    edits_body: bool = False
    aliases: tuple[str, ...] = ()
    button: CheckButton | None = None


def _help(progress: Progress, _: Invocation) -> None:
    who = "The author and people with write access can use these"
    others = progress.context.config.commands
    if others.triage or others.users:
        who += ", and so can those whom the config admits"
    progress.answers.append(f"{who}. Each starts a line of a comment.\n\n{help_table()}")


COMMANDS = (
    Command(
        "/release-note fix",
        edits.fix,
        "Applies the safe fixes.",
        edits_body=True,
        button=CheckButton("Fix note", "Apply the safe fixes to the note", "fix"),
    ),
    Command(
        "/release-note apply",
        edits.apply,
        "Writes the draft that the review shows.",
        edits_body=True,
        button=CheckButton("Apply draft", "Write the proposed note", "apply"),
    ),
    Command(
        "/release-note-none",
        edits.say_none,
        "Says that no note is needed. Refused when there is one.",
        edits_body=True,
        aliases=("/release-note none",),
        button=CheckButton("No note needed", "Say that users will see no change", "none"),
    ),
    Command(
        "/release-note-edit",
        edits.edit,
        "Replaces the note with the block under the command, or adds it.",
        takes="BLOCK",
        edits_body=True,
        aliases=("/release-note edit",),
    ),
    Command("/release-note draft", reviewing.draft, "Proposes a note, even when there is one."),
    Command("/release-note rewrite", reviewing.rewrite, "Asks the model, if there is one, to reword the note."),
    Command("/release-note similar", reviewing.similar, "Lists the closest earlier notes."),
    Command(
        "/release-note ignore",
        reviewing.ignore,
        "Silences a rule on this pull request. An error needs write access.",
        takes="RULE",
    ),
    Command("/release-note check", reviewing.check, "Reviews again."),
    Command(
        "/release-note help",
        _help,
        "Lists the commands. Anyone may ask.",
        needs=Access.UNKNOWN,
        aliases=("/release-note", "/release-note-action-required"),
    ),
)

BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}
BUTTONS = tuple(command.button for command in COMMANDS if command.button)


def help_table() -> str:
    rows = (f"| `{f'{it.name} {it.takes}'.strip()}` | {it.does} |" for it in COMMANDS)
    return "\n".join(["| Command | What it does |", "|---|---|", *rows])


def clicked(identifier: str) -> tuple[Invocation, ...]:
    return tuple(Invocation(it.name) for it in COMMANDS if it.button and it.button.identifier == identifier)
