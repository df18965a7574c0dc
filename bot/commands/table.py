"""The table of commands, from which the help, the buttons and the manual are made."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.commands import handlers
from bot.commands.request import Access, CommandRun, Invocation
from bot.model.actions import CheckButton


@dataclass(frozen=True, slots=True)
class Command:
    """The definition of one command."""

    name: str
    handler: Callable[[CommandRun, Invocation], None]
    does: str
    takes: str = ""
    needs: Access = Access.EDITOR
    edits_body: bool = False
    aliases: tuple[str, ...] = ()
    button: CheckButton | None = None


def _help(run: CommandRun, _: Invocation) -> None:
    who = "The author and people with write access can use these"
    others = run.context.config.commands
    if others.triage or others.users:
        who += ", and so can those whom the config admits"
    run.answers.append(f"{who}. Each starts a line of a comment.\n\n{help_table()}")


COMMANDS = (
    Command(
        "/release-note fix",
        handlers.fix,
        "Applies the safe fixes.",
        edits_body=True,
        button=CheckButton("Fix note", "Apply the safe fixes to the note", "fix"),
    ),
    Command(
        "/release-note apply",
        handlers.apply,
        "Writes the draft that the review shows.",
        edits_body=True,
        button=CheckButton("Apply draft", "Write the proposed note", "apply"),
    ),
    Command(
        "/release-note-none",
        handlers.say_none,
        "Says that no note is needed. Refused when there is one.",
        edits_body=True,
        aliases=("/release-note none",),
        button=CheckButton("No note needed", "Say that users will see no change", "none"),
    ),
    Command(
        "/release-note-edit",
        handlers.edit,
        "Replaces the note with the block under the command, or adds it.",
        takes="BLOCK",
        edits_body=True,
        aliases=("/release-note edit",),
    ),
    Command("/release-note draft", handlers.draft, "Proposes a note, even when there is one."),
    Command("/release-note rewrite", handlers.rewrite, "Asks the model, if there is one, to reword the note."),
    Command("/release-note similar", handlers.similar, "Lists the closest earlier notes."),
    Command(
        "/release-note ignore",
        handlers.ignore,
        "Silences a rule on this pull request. An error needs write access.",
        takes="RULE",
    ),
    Command("/release-note check", handlers.check, "Reviews again."),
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
    rows = ["| Command | What it does |", "|---|---|"]
    for command in COMMANDS:
        usage = f"{command.name} {command.takes}".strip()
        rows.append(f"| `{usage}` | {command.does} |")
    return "\n".join(rows)


def clicked(identifier: str) -> tuple[Invocation, ...]:
    """Return the command that a check run's button stands for."""
    return tuple(Invocation(it.name) for it in COMMANDS if it.button and it.button.identifier == identifier)
