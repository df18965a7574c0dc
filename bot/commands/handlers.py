"""What each command does. A handler changes the `CommandRun` in memory, or raises `Refusal`."""

import re
from dataclasses import replace
from difflib import get_close_matches

from bot.commands.request import Access, CommandRun, Invocation, NothingToDo, Refusal, Step
from bot.commands.wording import EDIT, edit_example, given_notes
from bot.model.ledger import Ignored, Record, ShownDraft
from bot.model.limits import BODY_BYTES, GITHUB_BODY_CHARACTERS, GITHUB_TITLE_CHARACTERS
from bot.model.origin import DESCRIPTION, TITLE, Origin
from bot.model.text import apply_edits
from bot.model.verdict import NONE, Finding, Severity, Status
from bot.notes.meaning import is_none, is_placeholder
from bot.notes.reading import Reading
from bot.notes.writing import Wording, with_notes
from bot.rules.catalog import all_rules, severity_of
from bot.rules.engine import LONGEST_NOTE, check_pull
from bot.settings.config import Config
from bot.text.escape import code, fenced

FIX = "/release-note fix"
APPLY = "/release-note apply"
# What the help has in place of a note.
_FROM_THE_HELP = re.compile(r"\W*(?i:text)\W*$|TEXT`?:? [A-Z][a-z]")


def say_none(run: CommandRun, _: Invocation) -> None:
    reading = run.context.reading
    if reading.note and not run.context.label_requiring_note:
        raise Refusal("the description holds a release note.", f"To withdraw it, comment `{EDIT} NONE`.")
    if reading.status is Status.NONE and run.context.status is Status.NONE:
        raise NothingToDo("the description already says that no note is needed.")
    _write(run, [Wording(NONE)])


def edit(run: CommandRun, invocation: Invocation) -> None:
    notes, left_out = given_notes(invocation.rest, run.context.config.dialect)
    if not notes:
        raise Refusal("it needs the new note, on its line or under it.", _own_words(run))
    if all(is_placeholder(note.text) or _FROM_THE_HELP.match(note.text) for note in notes):
        raise Refusal("that is a placeholder, and not yet a note.", _own_words(run))
    _write(run, [_keeping_tag(note, run.context.reading) for note in notes])
    if left_out:
        run.steps.append(
            "Only the first paragraph became the note. For a longer one, put it in a code block under "
            f"`{EDIT}`, between two lines of three backticks."
        )


def _own_words(run: CommandRun) -> str:
    """Show how to reword a note. For one that is missing or in a file, the review's own advice is better."""
    is_reworded = run.context.notes.note and not run.context.notes.need_file
    return f"To give your own words, {edit_example(run.context)}" if is_reworded else ""


def _keeping_tag(note: Wording, reading: Reading) -> Wording:
    """Put the old note's `[TYPE]` tag before a new one-line note that has none."""
    tag = next((f"[{name}] " for name in reading.dialect.types if reading.note.startswith(f"[{name}] ")), "")
    has_own = note.text.startswith("[") or "\n" in note.text or is_none(note.text)
    return note if has_own else note._replace(text=tag + note.text)


def fix(run: CommandRun, _: Invocation) -> None:
    context = run.context
    if not any(block.content for block in context.notes.blocks):
        raise Refusal("there is no note to fix.")
    fixes = check_pull(context).fixes
    if not fixes:
        raise NothingToDo("there is no safe fix to make.")
    # Those in files stay in the review. If they are all there is, the first is refused.
    for each in [each for each in fixes if not each.origin.path] or fixes:
        _set_text(run, each.origin, each.after)


def apply(run: CommandRun, invocation: Invocation) -> None:
    request = run.request
    # After `draft` in the same comment, apply that draft, unless a model wrote it: someone must read those first.
    just_drafted = request.proposal and run.record.shown is request.proposal and not request.proposal.draft.by_model
    shown = request.proposal if just_drafted else request.seen_draft
    if shown and shown.draft.text and not invocation.words:
        _write(run, [Wording(shown.draft.text, shown.draft.type)])
        return
    rules = [finding.rule for finding in _rewrites(run)]
    if not rules:
        raise Refusal("the review shows no draft and no suggested wording.")
    wanted = set(invocation.words or rules)
    if not wanted.issubset(rules) or (len(wanted) > 1 and not invocation.words):
        raise Refusal("it needs the name of a rule that suggests a wording.", f"Name one, as in `{APPLY} {rules[0]}`.")
    # One can make another needless, so each is found afresh.
    for name in (rule for rule in rules if rule in wanted):
        if finding := next((each for each in _rewrites(run) if each.rule == name), None):
            _take_suggestion(run, finding)


def _rewrites(run: CommandRun) -> list[Finding]:
    return [finding for finding in check_pull(run.context).findings if finding.suggestion]


def _take_suggestion(run: CommandRun, finding: Finding) -> None:
    """Put the finding's wording in place of the one note that it is about."""
    reading = run.context.notes.at(finding.origin)
    at = reading.source.starts[finding.line - finding.origin.first_line] + finding.column - 1
    passage = next(entry.passage for entry in reversed(reading.entries) if entry.passage.span.start <= at)
    written = reading.format.write(passage, reading.source, finding.suggestion or passage.text)
    _set_text(run, finding.origin, apply_edits(reading.source.text, [written]), finding)


def _write(run: CommandRun, notes: list[Wording]) -> None:
    context, withdraws = run.context, is_none(notes[0].text)
    if withdraws and context.label_requiring_note:
        raise Refusal(f"a pull request labelled {code(context.label_requiring_note)} needs a release note.")
    in_file = next((note.origin.path for note in context.notes if note.origin.path), None)
    if withdraws and in_file:
        step = "If users will see no change, take that note out of your branch, then comment `/release-note-none`."
        raise Refusal(f"{code(in_file)} holds a release note.", step)
    if not withdraws and context.notes.need_file:
        raise Refusal("the note belongs in a file, and relnote cannot write to your branch.", notes[0])
    body = with_notes(context.reading, notes, context.config.publisher.extra_types)
    if body == context.pull.body:
        raise NothingToDo("the description already says that.")
    _set_text(run, DESCRIPTION, body)


def _set_text(run: CommandRun, origin: Origin, text: str, by_hand: Step = "") -> None:
    """Replace the description or the title. For a file, refuse with the step `by_hand`."""
    pull, is_title = run.context.pull, origin == TITLE
    if origin.path:
        raise Refusal(f"the note is in {code(origin.path)}, and relnote cannot write to your branch.", by_hand)
    most = GITHUB_TITLE_CHARACTERS if is_title else GITHUB_BODY_CHARACTERS
    if len(text) > most or len(text.encode(errors="replace")) > BODY_BYTES:
        reason = f"the {origin.kind} would pass GitHub's limit of {most:,} characters."
        raise Refusal(reason, f"Shorten the {origin.kind}, then ask again.")
    pull = replace(pull, title=text) if is_title else replace(pull, body=text)
    run.context = replace(run.context, pull=pull)


def check(run: CommandRun, _: Invocation) -> None:
    run.rerun = True


def draft(run: CommandRun, _: Invocation) -> None:
    proposal = run.request.proposal
    if proposal and proposal.draft.text == run.context.notes.note:
        raise Refusal("the draft would be the same as the note.")
    _show(run, proposal)


def rewrite(run: CommandRun, _: Invocation) -> None:
    if not run.context.notes.note:
        raise Refusal("there is no note to reword.")
    if not run.request.rewording:
        reason = "it needs a model, which the operator sets up and the config allows with `drafting.model`."
        raise Refusal(reason, _own_words(run))
    _show(run, run.request.rewording)


def _show(run: CommandRun, new: ShownDraft | None) -> None:
    if not new or not new.draft.text:
        raise Refusal("there is nothing to draft from.", _own_words(run))
    old, run.record = run.record.shown, replace(run.record, shown=new)
    if old and old.draft.text == new.draft.text and (old.asked_for or run.context.status is Status.MISSING):
        raise NothingToDo("the review already shows that draft.")


def ignore(run: CommandRun, invocation: Invocation) -> None:
    names, config = invocation.words, run.context.config
    writer = run.request.access is Access.WRITER
    if not names:
        raise Refusal("it needs the name of a rule, as shown beside each finding.", _ignore_example(run))
    for name in names:
        if name not in all_rules():
            close = get_close_matches(name[:60], all_rules())
            step = f"Did you mean `/release-note ignore {close[0]}`?" if close else _ignore_example(run)
            raise Refusal(f"there is no rule {code(name[:60])}.", step)
        if not writer and _is_error(name, config):
            raise Refusal(f"`{name}` is an error, which only someone with write access can silence.")
    ignored = {each.rule: each for each in run.record.ignored}
    new = [name for name in names if name not in ignored or (writer and not ignored[name].by_writer)]
    if not new:
        raise NothingToDo("that is silenced already.")
    ignored |= {name: Ignored(name, run.request.sender.login, writer) for name in new}
    run.record = replace(run.record, ignored=tuple(ignored.values()))
    run.context = replace(run.context, ignored=silenced(run.record, config))


def _ignore_example(run: CommandRun) -> str:
    rules = [finding.rule for finding in check_pull(run.context).findings if finding.severity is not Severity.ERROR]
    return f"To silence one of this review's findings, comment `/release-note ignore {rules[0]}`." if rules else ""


def silenced(record: Record, config: Config) -> frozenset[str]:
    """Return the ignored rules. An error stays ignored only if someone with write access asked."""
    return frozenset(each.rule for each in record.ignored if each.by_writer or not _is_error(each.rule, config))


def _is_error(name: str, config: Config) -> bool:
    return name in all_rules() and severity_of(all_rules()[name], config) is Severity.ERROR


def similar(run: CommandRun, _: Invocation) -> None:
    context = run.context
    text = (context.notes.note or context.pull.title)[:LONGEST_NOTE]
    found = context.history.similar(text, 5, context.pull.number)
    run.answers.append("The closest earlier notes:" if found else "No earlier note is close to this one.")
    for note in (match.note for match in found):
        source = f"#{note.pr}" if note.pr else ", ".join(map(code, note.ids)) or "A note"
        release = f"in {code(note.release)}" if note.release else "not yet released"
        run.answers.append(f"{source}, {release}:\n\n{fenced(note.text)}")
