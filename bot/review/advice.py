"""What to do next, in Markdown. The comment, the check and the replies all say it in these words."""

from itertools import chain, repeat

from bot.commands.handlers import APPLY, FIX
from bot.commands.sign_off import APPROVE, signers
from bot.commands.wording import EDIT, edit_example
from bot.drafting.filing import placed
from bot.model.origin import TITLE, Fix, Markup
from bot.model.text import apply_edits
from bot.model.verdict import INVALID_CONFIG, NONE, SIGN_OFF, Draft, Finding, Severity, Status
from bot.notes.block import NO_FIELDS, Block
from bot.notes.fixing import lines_to_show
from bot.notes.reading import NONE_COMMAND, Reading, read_notes
from bot.notes.writing import Wording, render_block
from bot.origins.creating import asks_for_file
from bot.review.case import Case
from bot.review.inline import suggested_fixes
from bot.review.links import edit_file_link, new_file_link
from bot.settings.notes import USUAL_SKIP_LABELS
from bot.text.escape import code, fenced, sentence
from bot.text.rst import from_markdown

# The `placeholder` rule stops this from being published.
PLACEHOLDER = "Write your release note here."
_MOST_CORRECTIONS = 5


def corrections(case: Case) -> list[str]:
    """Show each text after its safe fixes, and say how to take it."""
    suggested = suggested_fixes(case)
    return [_correction(case, fix, fix in suggested) for fix in case.review.fixes[:_MOST_CORRECTIONS]]


def _correction(case: Case, fix: Fix, is_suggested: bool) -> str:
    """Write the part of the comment that shows a fix and how to apply it."""
    pull, dialect = case.context.pull, case.context.config.dialect
    if fix.origin.path:
        paste, how = _lines_to_paste(case, fix)
        if is_suggested:
            tab = f"[Files changed]({pull.url}/files)" if pull.url else "Files changed"
            how = f"commit the suggestion under {tab}, or {how}"
        return f"Corrected, in {code(fix.origin.path)}:\n\n{paste}\n\nTo use it, {how}."
    if fix.origin == TITLE:
        return f"Corrected title:\n\n{fenced(fix.after)}\n\nTo use it, {_how(case, FIX, 'make it the title')}."
    blocks = read_notes(fix.after, dialect).blocks
    notes = [Wording.of(block, block.text) for block in blocks if block.text or block.is_none]
    if not notes:
        leftover = "block" if dialect.form == "fence" else "line"
        return f"The description has a leftover {leftover}. To remove it, {_how(case, FIX, 'edit the description')}."
    paste, where = to_paste(case, notes)
    return f"Corrected:\n\n{paste}\n\nTo use it, {_how(case, FIX, f'paste it {where}')}."


def _lines_to_paste(case: Case, fix: Fix) -> tuple[str, str]:
    """Return a code block with a file's changed lines, and the words that say where it goes."""
    change = lines_to_show(fix)
    first, last = change.first_line, change.last_line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    path, text = fix.origin.path or "", "\n".join(change.after).removeprefix("\ufeff")
    return fenced(text), f"{_editing(case, 'the file', path, first)} and paste it over {lines}"


def _editing(case: Case, name: str, path: str, line: int | None = None) -> str:
    pull = case.context.pull
    return f"edit {name} in a new pull request" if pull.merged else edit_file_link(f"edit {name}", pull, path, line)


def to_paste(case: Case, notes: list[Wording]) -> tuple[str, str]:
    """Return a code block that copies as what the description needs, and the words that say where it goes."""
    dialect, blocks = case.context.config.dialect, case.context.reading.blocks
    # As in an edit by command, each note takes the place of a written block, and keeps its credit.
    old = chain((block.fields for block in blocks if block.is_written), repeat(NO_FIELDS))
    rendered = "\n\n".join(render_block(note.text, dialect, note.type, note.audience, next(old)) for note in notes)
    if not blocks:
        return fenced(rendered, "markdown"), "into the description"
    new = read_notes(rendered, dialect).blocks
    is_alike = len(blocks) == len(new) == 1 and not blocks[0].defect and blocks[0].type == new[0].type
    if dialect.form == "fence" and is_alike and new[0].text:
        return fenced(new[0].text, dialect.marker(new[0].type)), "into the description's block"
    place = ("block" if dialect.form == "fence" else "note") + ("s" if len(blocks) > 1 else "")
    return fenced(rendered, "markdown"), f"over the description's {place}"


def proposal(case: Case) -> list[str]:
    """Show the draft. For a missing note, also show how to give other words, and how to say that none is needed."""
    draft, notes = case.draft or Draft(None), case.context.notes
    if case.review.status is not Status.MISSING:
        return [_offered(case, draft)] if draft.text else []
    if notes.is_misplaced:
        return [in_a_file(case, Wording(notes.note), "To move your note"), _how_to_say_none(case)]
    if case.drafts_none:
        return [_offered(case, draft), _own_words(case, has_copy=False)]
    lead = _offered(case, draft) if draft.text else sentence(draft.reason)
    return [lead, _own_words(case, has_copy=bool(draft.text)), _how_to_say_none(case)]


def _offered(case: Case, draft: Draft) -> str:
    """Write the part of the comment that proposes a draft and says how to use it."""
    if draft.text == NONE:
        return f"{sentence(draft.reason)} {_how_to_say_none(case)}".strip()
    note = Wording(draft.text or "", draft.type)
    lead = "A language model proposes this note, so read it with care" if draft.by_model else "Proposed note"
    reason = f"{sentence(draft.reason)} " if draft.reason else ""
    if _belongs_in_file(case):
        warning = f"{lead}. " if draft.by_model else ""
        return f"{warning}{reason}{in_a_file(case, note, 'To use this draft')}"
    paste, where = to_paste(case, [note])
    return f"{lead}:\n\n{paste}\n\n{reason}To use it, {_how(case, APPLY, f'paste it {where}')}."


def _own_words(case: Case, *, has_copy: bool) -> str:
    """Say how to give one's own words, with something to copy unless a draft is there to be changed."""
    in_file, by_command = _belongs_in_file(case), f"To give your own words, {edit_example(case.context)}"
    if has_copy:
        if case.can_edit and not in_file:
            return by_command
        return "To give your own words, change the text before you save it."
    if in_file:
        return in_a_file(case, Wording(PLACEHOLDER), "To write a note")
    paste, where = to_paste(case, [Wording(PLACEHOLDER)])
    lead = f"{by_command}\n\nOr" if case.can_edit else "To write a note,"
    return f"{lead} paste this {where}, and put your words in it:\n\n{paste}"


def _belongs_in_file(case: Case) -> bool:
    notes = case.context.notes
    return notes.need_file or (asks_for_file(case.context.config) and not notes.note)


def in_a_file(case: Case, note: Wording, purpose: str) -> str:
    """Say where this note goes among the pull request's files, and link to the editor there."""
    context = case.context
    pull, is_placeholder = context.pull, note.text == PLACEHOLDER
    yours = ", and put your words in it" if is_placeholder else ""
    new = placed(note.text, context, note.type)
    if pull.merged or not new:
        where = "a new pull request, as this one is merged" if pull.merged else "the note's file"
        return f"{purpose}, add this in {where}:\n\n{fenced(note.text)}"
    block = next((block for block in context.notes.blocks if block.origin.path), None)
    path = context.notes.path or new.path
    edit = _editing(case, code(path), path)
    if block and block.content and is_placeholder:
        return f"{purpose}, {edit} and put your words in place of the placeholder."
    if block and block.content:
        paste, how = _lines_to_paste(case, _reworded(context.notes.at(block.origin), block, note.text))
        return f"In {code(path)}, the note would read:\n\n{paste}\n\n{purpose}, {how}."
    if new.is_entry:
        section = f", under {code(new.section)}" if new.section else ""
        return f"{purpose}, {edit}. Add this to the unreleased changes{section}{yours}:\n\n{fenced(new.content)}"
    if block:
        return f"{purpose}, {edit} to hold this{yours}:\n\n{fenced(new.content.rstrip())}"
    if is_placeholder:
        # A file that is named after its note must not be named after the placeholder.
        path = (placed(pull.title, context, None) or new).path
    create = new_file_link(f"create {code(path)}", pull, path, new.content)
    asked = "".join(f"\n\n{sentence(fault.message)}" for fault in new.faults)
    return f"{purpose}, {create} on your branch with this text{yours}:\n\n{fenced(new.content.rstrip())}{asked}"


def _reworded(reading: Reading, block: Block, text: str) -> Fix:
    """Put the text in place of a block's words, marked up, quoted and indented as its file needs."""
    text = from_markdown(text) if block.origin.markup is Markup.RESTRUCTUREDTEXT else text
    edit = reading.format.write(block.wording or block.passage, reading.source, text)
    return Fix(block.origin, reading.source.text, apply_edits(reading.source.text, [edit]))


def _how_to_say_none(case: Case) -> str:
    """Tell the author how to say that no note is needed. Return "" if a label requires one."""
    context = case.context
    if context.label_requiring_note:
        return ""
    if case.can_edit:
        how = f"comment `{EDIT} NONE`." if context.reading.note else f"comment `{NONE_COMMAND}`."
    else:
        paste, where = to_paste(case, [Wording(NONE)])
        how = f"paste this {where}:\n\n{paste}"
    # The default labels are only guesses at what a repository has.
    own_labels = [] if context.config.notes.skip_labels == USUAL_SKIP_LABELS else context.config.notes.skip_labels
    label = next((name for name in own_labels if "*" not in name and not context.reading.note), None)
    by_label = f"a maintainer can add the label {code(label)}, or you can " if label else ""
    return f"If users will see no change, {by_label}{how}"


def taking(case: Case, finding: Finding) -> str:
    """Say how to take the wording that a finding suggests."""
    origin = finding.origin
    if origin.path:
        return f"To use it, {_editing(case, 'the file', origin.path, finding.line)} and paste it over the note."
    if case.can_edit:
        return f"To use it, comment `{APPLY} {finding.rule}`."
    return "To use it, make it the title." if origin == TITLE else "To use it, paste it over the note."


def suggested_wording(case: Case, finding: Finding) -> str:
    return f"A wording is suggested:\n\n{fenced(finding.suggestion or '')}\n\n{taking(case, finding)}"


def by_hand(case: Case) -> str:
    """Say how to answer the findings that come with no wording."""
    left = {finding.rule for finding in case.review.findings if not (finding.fixable or finding.suggestion)}
    return how_to_reword(case) if case.review.status.has_note and left - {INVALID_CONFIG, SIGN_OFF} else ""


def how_to_reword(case: Case) -> str:
    """Tell the author where and how to change the note."""
    context = case.context
    if path := _file_at_fault(case) or context.notes.path:
        where = "" if context.pull.merged else " on your branch"
        return f"To change the note, {_editing(case, code(path), path)}{where}."
    place = "title" if context.notes.is_title else "description"
    by_command = f" Or, to give new words, {edit_example(context)}" if case.can_edit else ""
    return f"To change the note, edit the {place}.{by_command}"


def _file_at_fault(case: Case) -> str | None:
    """Find the file of the gravest finding that no safe fix mends."""
    findings = sorted(case.review.findings, key=lambda finding: finding.severity is not Severity.ERROR)
    return next((each.origin.path for each in findings if each.origin.path and not each.fixable), None)


def signing_off(case: Case) -> str:
    return f"To sign it off, {signers(case.context)} other than the author can comment `{APPROVE}`."


def next_step(case: Case) -> list[str]:
    """Say what moves the pull request forward, for a reply that has nothing more particular to say."""
    steps = corrections(case) + proposal(case)
    steps = steps or [suggested_wording(case, finding) for finding in case.review.findings if finding.suggestion][:1]
    if any(steps):
        return steps
    if [finding.rule for finding in case.review.findings] == [SIGN_OFF]:
        return [signing_off(case)]
    if case.review.status.has_note or _file_at_fault(case):
        return [how_to_reword(case)]
    if case.context.by_dependency_bot or case.context.exemption:
        return ["This pull request needs no note, so there is nothing more to do."]
    if _belongs_in_file(case):
        return [in_a_file(case, Wording(PLACEHOLDER), "To add a note after all")]
    return [f"To give your own words after all, {edit_example(case.context)}"]


def _how(case: Case, command: str, by_hand: str) -> str:
    return f"the author or a maintainer can comment `{command}`" if case.can_edit else by_hand
