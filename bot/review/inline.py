"""The safe fixes in a pull request's files, as suggestions that GitHub commits with one click."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import replace

from bot.change.diff.hunks import hunks
from bot.changelog.patches import changed_entries, entry_reading, lone_fence
from bot.history.finding import is_changelog
from bot.model.actions import InlineComment, Post
from bot.model.origin import Fix
from bot.model.pull import ChangedFile
from bot.model.verdict import Review
from bot.notes.fixing import Replacement, all_lines, lines_to_show
from bot.notes.note import Note
from bot.notes.paths import takes_entries
from bot.notes.reading import read_notes
from bot.review import marks
from bot.review.case import Case
from bot.review.notices import lacks_suggestions
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES, CheckedPull, check_note, check_pull
from bot.text.entry import split_entry
from bot.text.escape import looks_like_command, sentence
from bot.text.markdown import fence_for
from bot.tools.fragments import is_fragment

# A pull request that adds a whole release is not improved by hundreds of comments.
MOST_COMMENTS = 10
_MOST_REASONS = 10
_MOST_FILES = 10
_EARLIER_SAMPLE = 20
_UNCHANGED_ENTRY = re.compile(r"^ [-*+] (.+(?:\n   .+)*)", re.MULTILINE)

Subject = tuple[str | None, ...]


def may_suggest(context: Context) -> bool:
    """Tell whether this pull request could get a suggestion, so that the earlier ones have to be read."""
    pull = context.pull
    if context.config.feedback == "check" or pull.draft or pull.closed or context.exemption:
        return False
    return bool(context.notes.path or _other_changelogs(context))


def suggested_fixes(case: Case) -> Container[Fix]:
    """Return the review's fixes that a click can commit, once the plan is applied. A quiet review starts no post."""
    if not may_suggest(case.context) or case.record.quiet_at or lacks_suggestions(case):
        return ()
    return _suggestions(case.context, case.review)


def wanted_suggestions(case: Case) -> dict[Subject, InlineComment]:
    if not may_suggest(case.context):
        return {}
    wanted = [*_suggestions(case.context, case.review).values(), *_on_other_changelogs(case.context)]
    return {subject_of(comment): comment for comment in wanted[:MOST_COMMENTS]}


def subject_of(comment: InlineComment | Post) -> Subject:
    """Return what a suggestion is known by. That leaves out its line, which moves with every push."""
    return comment.path, *comment.body.partition("`suggestion")[2].splitlines()


def _suggestions(context: Context, review: Review | CheckedPull) -> dict[Fix, InlineComment]:
    suggestions: dict[Fix, InlineComment] = {}
    for fix in review.fixes:
        reasons = [finding for finding in review.findings if finding.fixable and finding.origin == fix.origin]
        is_grave = any(finding.severity.is_at_least(context.config.comment_severity) for finding in reasons)
        file = next((file for file in context.pull.files if file.filename == fix.origin.path), None)
        if not (file and is_grave) or len(suggestions) == MOST_COMMENTS:
            continue
        change = lines_to_show(fix) if is_fragment(file.filename, context.config) else all_lines(fix)
        text = "\n".join(change.after)
        if _is_in_patch(change, file) and not looks_like_command(text):
            listed = dict.fromkeys(f"- {sentence(finding.message)}" for finding in reasons[:_MOST_REASONS])
            fence = fence_for(text)
            body = "\n".join([marks.INLINE, *listed, "", f"{fence}suggestion", text, fence])
            suggestions[fix] = InlineComment(file.filename, change.first_line, change.last_line, body)
    return suggestions


def _is_in_patch(change: Replacement, file: ChangedFile) -> bool:
    """Tell whether one hunk shows these lines. GitHub refuses the whole review for a comment on any others."""
    numbers = range(change.first_line, change.last_line + 1)
    shown = ([line.text for line in hunk.after if line.number in numbers] for hunk in hunks(file.patch or ""))
    return change.before in shown


def _other_changelogs(context: Context) -> list[ChangedFile]:
    """List the changed changelogs whose entries do not count as the note. A release's is left to its tool."""
    config = context.config
    if context.waiver and config.notes.in_diff:
        return []
    return [
        file
        for file in context.pull.files
        if file.patch
        and file.filename.lower().endswith((".md", ".markdown"))
        and is_changelog(file.filename, config.history.paths)
        and not (is_fragment(file.filename, config) or takes_entries(file.filename, config))
    ][:_MOST_FILES]


def _on_other_changelogs(context: Context) -> list[InlineComment]:
    """Review the entries that are added to those as if they were the note. The verdict does not hear of it."""
    files = _other_changelogs(context)
    added = [
        entry_reading(file.filename, entry, context.config)
        for file in files
        # A bullet beside a lone fence may be a line of code.
        if all(lone_fence(hunk.after) is None for hunk in hunks(file.patch or ""))
        for entry in changed_entries(file).added[:MOST_NOTES]
        if not entry.lines[0].text.startswith("  ")
    ]
    if not added:
        return []
    readings = [read_notes("", context.config.dialect), *added]
    context = replace(context, ignored=context.ignored | _usually_broken(context, files), readings=readings)
    return list(_suggestions(context, check_pull(context)).values())


def _usually_broken(context: Context, files: list[ChangedFile]) -> set[str]:
    """Find the rules that most earlier entries break: they are not these changelogs' rules."""
    neighbours = [split_entry(text).text for file in files for text in _UNCHANGED_ENTRY.findall(file.patch or "")]
    earlier = set([*neighbours, *(note.text for note in context.history.notes[:_EARLIER_SAMPLE])][:_EARLIER_SAMPLE])
    broken: Counter[str] = Counter()
    for text in earlier:
        broken.update({hit.rule.name for hit in check_note(Note(text), context).hits})
    return {name for name, count in broken.items() if count >= 2 and count > len(earlier) / 2}
