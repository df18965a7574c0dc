"""Works out what was meant by a command that does not exist. That is offered, and never done unasked."""

from difflib import get_close_matches

from bot.commands.request import STEM, Access, Invocation, Refusal, parse_commands
from bot.commands.sign_off import APPROVE, CANCEL
from bot.commands.table import BY_NAME, HELP
from bot.commands.wording import EDIT, command_to_copy, given_notes
from bot.rules.catalog import all_rules
from bot.settings.dialect import Dialect
from bot.text.english.grammar import is_change_verb

_OTHER_WORDS = {
    EDIT: "add set update change write replace",
    f"{EDIT} NONE": "remove delete drop clear skip",
    APPROVE: "lgtm ok ack sign signoff sign-off",
    CANCEL: "revoke withdraw cancel disapprove",
    "/release-note apply": "accept",
    "/release-note rewrite": "improve reword",
}
_SYNONYMS = {word: command for command, words in _OTHER_WORDS.items() for word in words.split()}
_ABOUT_THE_NOTE = {"the", "this", "it", "release", "note"}
# "fxi" is this close to "fix", and "remove" is less so to "approve".
_ALIKE = 0.65


def commands_in(comment: str) -> tuple[Invocation, ...]:
    """Find our commands. By themselves, `/release-note-foo` and `/release notes foo` may be another bot's."""
    found = parse_commands(comment)
    is_ours = any(_meant(each.name) or (each.word and not each.name.startswith("/release ")) for each in found)
    return found if is_ours else ()


def refuse_sentence(invocation: Invocation, access: Access) -> None:
    """Raise `Refusal` if what follows `/release-note` is a note, although its first word may name a command."""
    if _is_sentence(invocation):
        text = f" {invocation.word}{invocation.rest}" if invocation.word else invocation.rest
        step = command_to_copy("To make your words the note, comment:", EDIT + text)
        raise Refusal(f"it reads as a note, and only `{EDIT}` writes one.", _if_allowed(step, access))


def _is_sentence(invocation: Invocation) -> bool:
    """Tell "Fix a crash" and "Add a theme", which are notes, from "check it again" and "add Fixed a crash"."""
    name, word, words = invocation.name, invocation.word, invocation.words
    if not word:
        return bool(STEM.fullmatch(name) and given_notes(invocation.rest, Dialect())[0])
    if _ABOUT_THE_NOTE.issuperset(words) or words[0] in all_rules() or "lgtm" in name:
        return False
    if _meant(name) == EDIT:
        return word.istitle() and not (
            invocation.argument[0].isupper() and (name in BY_NAME or is_change_verb(words[0]))
        )
    return name not in BY_NAME or (len(words) > 1 and (word.istitle() or word == "fix"))


def unknown_command(invocation: Invocation, access: Access) -> Refusal:
    """Refuse a command that does not exist, and offer the one that was meant."""
    meant = _meant(invocation.name)
    if not meant:
        return Refusal(f"there is no such command. `{HELP}` lists them.")
    step = f"Did you mean `{meant}`?"
    if meant in BY_NAME and BY_NAME[meant].takes and invocation.rest.strip():
        step = command_to_copy("Did you mean this?", meant + invocation.rest)
    return Refusal("there is no such command.", step if meant.startswith(APPROVE) else _if_allowed(step, access))


def _if_allowed(step: str, access: Access) -> str:
    return f"`{HELP}` lists the commands, and who may use them." if access is Access.OUTSIDER else step


def _meant(name: str) -> str | None:
    """Find the command that has another word for this name, or else the closest name."""
    known = {_tail(alias): command.name for alias, command in BY_NAME.items()}
    close = get_close_matches(_tail(name), known, cutoff=_ALIKE)
    return _SYNONYMS.get(_tail(name).rpartition(" ")[2]) or next(map(known.get, close), None)


def _tail(name: str) -> str:
    return STEM.sub("", name, count=1).strip(" -_")
