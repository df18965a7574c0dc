"""The commands that change the review, or ask it something."""

from dataclasses import replace

from bot.commands.request import Access, Invocation, Progress, Refusal
from bot.model.errors import did_you_mean
from bot.model.ledger import Ignored, Record
from bot.model.verdict import Severity
from bot.rules.catalog import all_rules, severity_of
from bot.rules.engine import LONGEST_NOTE
from bot.settings.config import Config
from bot.text.escape import code, fenced


def check(progress: Progress, _: Invocation) -> None:
    progress.rerun = True


def draft(progress: Progress, _: Invocation) -> None:
    proposal = progress.request.proposal
    if proposal and proposal.draft.text == progress.context.reading.note:
        raise Refusal("the draft would be the same as the note.")
    progress.record = replace(progress.record, shown=proposal)


def rewrite(progress: Progress, _: Invocation) -> None:
    if not progress.context.reading.note:
        raise Refusal("there is no note to reword. `/release-note draft` proposes one.")
    if not progress.request.rewording:
        raise Refusal("it needs a model, which the operator sets up and the config allows with `drafting.model`.")
    progress.record = replace(progress.record, shown=progress.request.rewording)


def ignore(progress: Progress, invocation: Invocation) -> None:
    names = invocation.argument.lower().replace(",", " ").replace("`", " ").split()
    if not names:
        raise Refusal("it needs the name of a rule, as shown beside each finding.")
    writer, config = progress.request.access is Access.WRITER, progress.context.config
    for name in names:
        if name not in all_rules():
            raise Refusal(f"there is no rule `{name[:60]}`.{did_you_mean(name, all_rules())}")
        if not writer and _is_error(name, config):
            raise Refusal(f"`{name}` is an error, which only someone with write access can silence.")
    ignored = {it.rule: it for it in progress.record.ignored}
    for name in names:
        if name not in ignored or writer > ignored[name].by_writer:
            ignored[name] = Ignored(name, progress.request.sender, writer)
    progress.record = replace(progress.record, ignored=tuple(ignored.values()))
    progress.context = replace(progress.context, ignored=silenced(progress.record, config))


def silenced(record: Record, config: Config) -> frozenset[str]:
    return frozenset(it.rule for it in record.ignored if it.by_writer or not _is_error(it.rule, config))


def _is_error(name: str, config: Config) -> bool:
    return name in all_rules() and severity_of(all_rules()[name], config) is Severity.ERROR


def similar(progress: Progress, _: Invocation) -> None:
    context = progress.context
    text = (context.reading.note or context.pull.title)[:LONGEST_NOTE]
    found = context.history.similar(text, 5, frozenset([context.pull.number or 0]))
    progress.answers.append("The closest earlier notes:" if found else "No earlier note is close to this one.")
    for note in (it.note for it in found):
        source = f"#{note.pr}" if note.pr else ", ".join(map(code, note.ids)) or "A note"
        progress.answers.append(
            f"{source}, {f'in {code(note.release)}' if note.release else 'not yet released'}:\n\n{fenced(note.text)}"
        )
