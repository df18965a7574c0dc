"""The table of commands, from which the help and the buttons are made, and against which the manual is tested."""

from collections.abc import Callable
from typing import Literal

from bot.commands import handlers, sign_off
from bot.commands.request import Access, CommandRequest, CommandRun, Invocation
from bot.commands.wording import EDIT, example_note
from bot.model.actions import CheckButton
from bot.model.values import value_class
from bot.text.escape import code

HELP = "/release-note help"


@value_class
class Command:
    """The definition of one command."""

    name: str
    handler: Callable[[CommandRun, Invocation], None]
    does: str
    takes: str = ""
    needs: Access = Access.EDITOR
    settles: Literal["note", "sign-off", None] = None
    """What it decides. Such commands depend on the note that their sender saw, and on their order."""
    aliases: tuple[str, ...] = ()
    button: CheckButton | None = None

    @property
    def usage(self) -> str:
        return f"{self.name} {self.takes}".strip()


def _help(run: CommandRun, _: Invocation) -> None:
    others = run.context.config.commands
    who = "The author and people with write access can use them"
    if others.triage or others.users:
        who += ", and so can those whom the config admits"
    if run.context.notes.need_file:
        lead = "Start a comment with one of these commands, as in `/release-note draft`. Notes here go in files, "
        lead += "which relnote cannot write, so it replies with the text and a link to the editor."
    else:
        lead = f"Start a comment with one of these commands, as in {code(f'{EDIT} {example_note(run.context)}')}"
    # A list, because a table of these would scroll sideways on a phone.
    commands = "\n".join(f"- `{command.usage}`: {command.does}" for command in COMMANDS)
    run.answers.append(f"{lead}\n\n{commands}\n\n{who}.")


COMMANDS = (
    Command(
        handlers.FIX,
        handlers.fix,
        "Applies the safe fixes.",
        settles="note",
        button=CheckButton("Fix note", "Apply the safe fixes to the note", "fix"),
    ),
    Command(
        "/release-note apply",
        handlers.apply,
        "Takes the draft that the review shows, or the wording that a rule suggests.",
        takes="[RULE]",
        settles="note",
        button=CheckButton("Apply draft", "Write the proposed note", "apply"),
    ),
    Command(
        "/release-note-none",
        handlers.say_none,
        "Says that no note is needed. Refused when there is one.",
        settles="note",
        aliases=("/release-note none",),
        button=CheckButton("No note needed", "Say that users will see no change", "none"),
    ),
    Command(
        EDIT,
        handlers.edit,
        "Makes your text the note. `NONE` withdraws a note.",
        takes="TEXT",
        settles="note",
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
    Command(
        sign_off.APPROVE,
        sign_off.approve,
        "Signs off this note. It is for maintainers and those whom the config names, but not the author.",
        needs=Access.OUTSIDER,
        settles="sign-off",
        button=CheckButton("Sign off", "Record that you have read this wording", "approve"),
    ),
    Command(
        sign_off.CANCEL,
        sign_off.cancel,
        "Withdraws the sign-off. It is for the same people.",
        needs=Access.OUTSIDER,
        settles="sign-off",
        aliases=("/release-note unapprove",),
    ),
    Command("/release-note check", handlers.check, "Reviews again."),
    Command(
        HELP,
        _help,
        "Lists the commands. Anyone may ask.",
        needs=Access.UNKNOWN,
        aliases=("/release-note", "/release-note-action-required"),
    ),
)

BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}


def uses(request: CommandRequest, *names: str) -> bool:
    return any(each.name in BY_NAME and BY_NAME[each.name].name in names for each in request.invocations)
