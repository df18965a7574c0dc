"""What to do next, in Markdown. The comment, the check and the replies all say it in these words."""

from collections.abc import Container

from bot.commands.handlers import APPLY
from bot.commands.sign_off import APPROVE, signers
from bot.commands.wording import EDIT, edit_example
from bot.drafting.filing import placed
from bot.model.origin import Fix, Markup, OriginKind
from bot.model.text import apply_edits
from bot.model.verdict import INVALID_CONFIG, NONE, SIGN_OFF, Draft, Finding, Severity, Status
from bot.notes.block import NO_FIELDS
from bot.notes.fixing import lines_to_show
from bot.notes.paths import markup_of
from bot.notes.reading import NONE_COMMAND, read_notes
from bot.notes.writing import Wording, render_block
from bot.origins.creating import NewNote, asks_for_file
from bot.review.case import Case
from bot.review.links import edit_file_url, linked, new_file_url
from bot.settings.notes import USUAL_SKIP_LABELS
from bot.text.escape import code, fenced, sentence
from bot.text.rst import from_markdown

# The `placeholder` rule stops this from being published.
PLACEHOLDER = "Write your release note here."
MOST_CORRECTIONS = 5


def corrections(case: Case, suggested: Container[Fix] = ()) -> list[str]:
    """Show each text after its safe fixes, and say how to take it. `suggested` are those with an inline suggestion."""
    fixes = case.review.fixes[:MOST_CORRECTIONS]
    return [_corrected_lines(case, it, it in suggested) if it.origin.path else _correction(case, it) for it in fixes]


def _correction(case: Case, fix: Fix) -> str:
    if fix.origin.kind is OriginKind.TITLE:
        how = _comment("/release-note fix") if case.can_edit else "make it the title"
        return f"Corrected title:\n\n{fenced(fix.after)}\n\nTo use it, {how}."
    dialect = case.context.config.dialect
    blocks = [block for block in read_notes(fix.after, dialect).blocks if block.text or block.is_none]
    if not blocks:
        how = _comment("/release-note fix") if case.can_edit else "edit the description"
        return f"The description has a leftover {'block' if dialect.form == 'fence' else 'line'}. To remove it, {how}."
    paste, how = to_paste(case, [Wording.of(block, block.text) for block in blocks])
    return f"Corrected:\n\n{paste}\n\nTo use it, {_comment('/release-note fix') if case.can_edit else how}."


def _corrected_lines(case: Case, fix: Fix, is_suggested: bool) -> str:
    pull = case.context.pull
    paste, how = _lines_to_paste(case, fix)
    if is_suggested:
        how = f"commit the suggestion under {linked('Files changed', pull.url and f'{pull.url}/files')}, or {how}"
    return f"Corrected, in {code(fix.origin.path or '')}:\n\n{paste}\n\nTo use it, {how}."


def _lines_to_paste(case: Case, fix: Fix) -> tuple[str, str]:
    """Return a code block with a file's changed lines, and the words that say where it goes."""
    change = lines_to_show(fix)
    first, last = change.first_line, change.last_line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    path, text = fix.origin.path or "", "\n".join(change.after).removeprefix("\ufeff")
    return fenced(text), f"{_editing(case, 'the file', path, first)} and paste it over {lines}"


def _editing(case: Case, name: str, path: str, line: int | None = None) -> str:
    pull = case.context.pull
    if pull.merged:
        return f"edit {name} in a new pull request"
    return linked(f"edit {name}", edit_file_url(pull, path, line))


def to_paste(case: Case, notes: list[Wording]) -> tuple[str, str]:
    """Return a code block that copies as what the description needs, and the words that say where it goes."""
    dialect, blocks = case.context.config.dialect, case.context.reading.blocks
    # As in an edit by command, each note takes the place of a written block, and keeps its credit.
    old = dict(enumerate(block.fields for block in blocks if block.content or block.is_none))
    rendered = "\n\n".join(
        render_block(it.text, dialect, it.type, it.audience, old.get(at, NO_FIELDS)) for at, it in enumerate(notes)
    )
    if not blocks:
        return fenced(rendered, "markdown"), "paste it into the description"
    new = read_notes(rendered, dialect).blocks
    is_alike = len(blocks) == len(new) == 1 and not blocks[0].defect and blocks[0].type == new[0].type
    if dialect.form == "fence" and is_alike and new[0].text:
        return fenced(new[0].text, dialect.marker(new[0].type)), "paste it into the description's block"
    place = ("block" if dialect.form == "fence" else "note") + ("s" if len(blocks) > 1 else "")
    return fenced(rendered, "markdown"), f"paste it over the description's {place}"


def proposal(case: Case) -> list[str]:
    """Show the draft. For a missing note, also show how to give other words, and how to say that none is needed."""
    draft, context = case.draft, case.context
    if case.review.status is not Status.MISSING:
        return [_offered(case, draft)] if draft and draft.text else []
    if context.notes.is_misplaced:
        return [
            in_a_file(case, Wording(context.notes.note), "To move your note"),
            _saying_none(case),
        ]
    if not draft or not draft.text:
        return [sentence(draft.reason) if draft else "", *_own_words(case, has_copy=False), _saying_none(case)]
    if case.drafts_none:
        return [_offered(case, draft), *_own_words(case, has_copy=False)]
    return [_offered(case, draft), *_own_words(case, has_copy=True), _saying_none(case)]


def _offered(case: Case, draft: Draft) -> str:
    if draft.text == NONE:
        return f"{sentence(draft.reason)} {_saying_none(case)}".strip()
    note = Wording(draft.text or "", draft.type)
    lead = "A language model proposes this note, so read it with care" if draft.by_model else "Proposed note"
    reason = f"{sentence(draft.reason)} " if draft.reason else ""
    if _belongs_in_file(case):
        warning = f"{lead}. " if draft.by_model else ""
        return f"{warning}{reason}{in_a_file(case, note, 'To use this draft')}"
    paste, how = to_paste(case, [note])
    return f"{lead}:\n\n{paste}\n\n{reason}To use it, {_comment(APPLY) if case.can_edit else how}."


def _own_words(case: Case, *, has_copy: bool) -> list[str]:
    """Say how to give one's own words, with something to copy unless a draft is there to be changed."""
    by_command = case.can_edit and not _belongs_in_file(case)
    if has_copy:
        example = f"To give your own words, {edit_example(case.context)}"
        return [example if by_command else "To give your own words, change the text before you save it."]
    if _belongs_in_file(case):
        return [in_a_file(case, Wording(PLACEHOLDER), "To write a note")]
    paste, how = to_paste(case, [Wording(PLACEHOLDER)])
    by_hand = f"{how.replace('paste it', 'paste this')}, and put your words in it:\n\n{paste}"
    if by_command:
        return [f"To give your own words, {edit_example(case.context)}", f"Or {by_hand}"]
    return [f"To write a note, {by_hand}"]


def _belongs_in_file(case: Case) -> bool:
    notes = case.context.notes
    return notes.need_file or (asks_for_file(case.context.config) and not notes.note)


def in_a_file(case: Case, note: Wording, purpose: str) -> str:
    """Say where this note goes among the pull request's files, and link to the editor there."""
    context = case.context
    pull, is_placeholder = context.pull, note.text == PLACEHOLDER
    yours = ", and put your words in it" if is_placeholder else ""
    new = _new_note(case, note)
    if pull.merged:
        return f"{purpose}, add this in a new pull request, as this one is merged:\n\n{fenced(note.text)}"
    if context.notes.path or not new:
        path = context.notes.path or ""
        edit = linked(f"edit {code(path)}", edit_file_url(pull, path))
        is_empty = not any(block.content for block in context.notes.blocks)
        if new and is_empty and not new.is_entry:
            return f"{purpose}, {edit} to hold this{yours}:\n\n{fenced(new.content.rstrip())}"
        if is_placeholder:
            return f"{purpose}, {edit} and put your words in place of the placeholder."
        is_rst = markup_of(path, context.config.notes) is Markup.RESTRUCTUREDTEXT
        text = from_markdown(note.text) if is_rst else note.text
        if fix := _reworded_file(case, text):
            paste, how = _lines_to_paste(case, fix)
            return f"In {code(fix.origin.path or '')}, the note would read:\n\n{paste}\n\n{purpose}, {how}."
        return f"{purpose}, {edit} and put this in place of the note:\n\n{fenced(text)}"
    if new.is_entry:
        edit = linked(f"edit {code(new.path)}", edit_file_url(pull, new.path))
        section = f", under {code(new.section)}" if new.section else ""
        return f"{purpose}, {edit}. Add this to the unreleased changes{section}{yours}:\n\n{fenced(new.content)}"
    # A file that is named after its note must not be named after the placeholder.
    path = (_new_note(case, Wording(pull.title)) or new).path if is_placeholder else new.path
    create = linked(f"create {code(path)}", new_file_url(pull, path, new.content))
    asked = "".join(f"\n\n{sentence(fault.message)}" for fault in new.faults)
    return f"{purpose}, {create} on your branch with this text{yours}:\n\n{fenced(new.content.rstrip())}{asked}"


def _reworded_file(case: Case, text: str) -> Fix | None:
    """Put the text in place of the first note in a file, quoted and indented as that file needs."""
    notes = case.context.notes
    for block, passage in notes.entries:
        if block.origin.path == notes.path:
            reading = notes.at(block.origin)
            edit = reading.format.write(passage, reading.source, text)
            return Fix(block.origin, reading.source.text, apply_edits(reading.source.text, [edit]))
    return None


def _new_note(case: Case, note: Wording) -> NewNote | None:
    return placed(note.text, case.context, note.type)


def _saying_none(case: Case) -> str:
    context = case.context
    if context.label_requiring_note:
        return ""
    if case.can_edit:
        how = f"comment `{EDIT} NONE`." if context.reading.note else f"comment `{NONE_COMMAND}`."
    else:
        paste, where = to_paste(case, [Wording(NONE)])
        how = f"{where.replace('paste it', 'paste this')}:\n\n{paste}"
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
    return "To use it, make it the title." if origin.kind is OriginKind.TITLE else "To use it, paste it over the note."


def suggested_wording(case: Case, finding: Finding) -> str:
    return f"A wording is suggested:\n\n{fenced(finding.suggestion or '')}\n\n{taking(case, finding)}"


def by_hand(case: Case) -> str:
    """Say how to answer the findings that come with no wording."""
    left = [it for it in case.review.findings if not (it.fixable or it.suggestion)]
    if not case.review.status.has_note or all(it.rule in (INVALID_CONFIG, SIGN_OFF) for it in left):
        return ""
    return rewording(case)


def rewording(case: Case) -> str:
    context = case.context
    if path := _file_at_fault(case) or context.notes.path:
        where = "" if context.pull.merged else " on your branch"
        return f"To change the note, {_editing(case, code(path), path)}{where}."
    place = "title" if context.notes.is_title else "description"
    by_command = f" Or, to give new words, {edit_example(context)}" if case.can_edit else ""
    return f"To change the note, edit the {place}.{by_command}"


def _file_at_fault(case: Case) -> str | None:
    """The file of the gravest finding that no safe fix mends."""
    left = [it for it in case.review.findings if it.origin.path and not it.fixable]
    left.sort(key=lambda finding: finding.severity is not Severity.ERROR)
    return left[0].origin.path if left else None


def signing_off(case: Case) -> str:
    return f"To sign it off, {signers(case.context)} other than the author can comment `{APPROVE}`."


def next_step(case: Case, suggested: Container[Fix]) -> list[str]:
    """What moves the pull request forward, for a reply that has nothing more particular to say."""
    rewrites = [it for it in case.review.findings if it.suggestion]
    steps = corrections(case, suggested) + proposal(case)
    steps = steps or [suggested_wording(case, it) for it in rewrites[:1]]
    if any(steps):
        return steps
    if case.awaits_sign_off and not by_hand(case):
        return [signing_off(case)]
    if case.review.status.has_note or _file_at_fault(case):
        return [rewording(case)]
    if case.context.by_dependency_bot or case.context.exemption:
        return ["This pull request needs no note, so there is nothing more to do."]
    if _belongs_in_file(case):
        return [in_a_file(case, Wording(PLACEHOLDER), "To add a note after all")]
    return [f"To give your own words after all, {edit_example(case.context)}"]


def _comment(command: str) -> str:
    return f"the author or a maintainer can comment `{command}`"
