"""The safe fixes in a pull request's files, as suggestions that GitHub commits with one click."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.change.diff.hunks import hunks
from bot.changelog.outline import item_text
from bot.changelog.patches import entry_reading, lone_fence, read_hunk
from bot.history.finding import is_changelog
from bot.model.actions import Action, InlineComment, Posted, PostInline
from bot.model.origin import Fix
from bot.model.pull import ChangedFile
from bot.model.text import fingerprint
from bot.model.verdict import Finding
from bot.notes.fixing import Replacement, all_lines, lines_to_show
from bot.notes.lines import BULLET
from bot.notes.note import Note
from bot.notes.paths import takes_entries
from bot.notes.reading import read_notes
from bot.review import marks
from bot.review.case import Case
from bot.review.notices import lacks_suggestions
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.rules.engine import check_note, check_pull
from bot.text.entry import split_entry
from bot.text.escape import looks_like_command, sentence
from bot.text.markdown import fence_for
from bot.tools.fragments import is_fragment

# A pull request that adds a whole release is not improved by hundreds of comments.
MOST_COMMENTS = 10
_MOST_REASONS = 10
_MOST_ENTRIES = 100
_MOST_FILES = 10
_EARLIER_SAMPLE = 20
_LONGEST_PATCH = 200_000
_LONGEST_REFERENCES = 200


class Suggestion(NamedTuple):
    comment: InlineComment
    marks: list[str]
    """Each mark under which it may have been posted before."""


def may_suggest(context: Context) -> bool:
    """Whether this pull request could get a suggestion, so that the earlier ones have to be read."""
    pull = context.pull
    if context.config.feedback == "check" or pull.draft or pull.closed or context.exemption:
        return False
    return bool(context.notes.path or _other_changelogs(context))


def suggested_fixes(case: Case, present: Posted) -> list[Fix]:
    """The review's fixes that a click can commit, once the plan is applied."""
    if not may_suggest(case.context):
        return []
    fixes = []
    for fix, suggestion in _suggestions(case.context, case.review.fixes, case.review.findings).items():
        posted = [it.body for it in present.inline if _mark_of(it.body) in suggestion.marks]
        # A suggestion is posted once, so it can be out of date, as after a rule is silenced.
        is_current = _suggested_in(suggestion.comment.body) in map(_suggested_in, posted)
        # A quiet review starts no post.
        if is_current or not (posted or case.record.quiet_at or lacks_suggestions(case)):
            fixes.append(fix)
    return fixes


def _mark_of(comment: str) -> str:
    return comment.partition("\n")[0].strip()


def _suggested_in(comment: str) -> list[str]:
    return comment.partition("`suggestion")[2].splitlines()


def inline_actions(case: Case, present: Posted) -> list[Action]:
    if not may_suggest(case.context):
        return []
    own = _suggestions(case.context, case.review.fixes, case.review.findings)
    wanted = [*own.values(), *_on_other_changelogs(case.context)]
    said = {_mark_of(post.body) for post in present.inline}
    new = []
    for suggestion in wanted[:MOST_COMMENTS]:
        if said.isdisjoint(suggestion.marks):
            said.add(suggestion.marks[0])
            new.append(suggestion.comment)
    subject = "release note" if case.context.notes.path else "changelog"
    summary = f"{counted(len(new), 'suggestion')} for the {subject}."
    return [PostInline(case.context.pull.head_sha, summary, tuple(new))] if new else []


def _suggestions(context: Context, fixes: Sequence[Fix], findings: Sequence[Finding]) -> dict[Fix, Suggestion]:
    suggestions = {}
    for fix in fixes:
        reasons = [it for it in findings if it.fixable and it.origin == fix.origin]
        is_grave = any(it.severity.is_at_least(context.config.comment_severity) for it in reasons)
        if is_grave and (suggestion := _suggestion(context, fix, reasons)):
            suggestions[fix] = suggestion
    return dict(islice(suggestions.items(), MOST_COMMENTS))


def _suggestion(context: Context, fix: Fix, reasons: list[Finding]) -> Suggestion | None:
    file = next((it for it in context.pull.files if it.filename == fix.origin.path), None)
    if file is None:
        return None
    is_entry = not is_fragment(file.filename, context.config)
    change = all_lines(fix) if is_entry else lines_to_show(fix)
    suggestion = "\n".join(change.after)
    if looks_like_command(suggestion) or not _is_in_patch(change, file):
        return None
    # A comment is known by its text and not its line, which moves with every push.
    texts = _wordings(change.before) if is_entry else ["\n".join(change.before)]
    known = [marks.inline(fingerprint((file.filename, it))) for it in texts]
    listed = islice(dict.fromkeys(f"- {sentence(it.message)}" for it in reasons), _MOST_REASONS)
    fence = fence_for(suggestion)
    body = "\n".join([known[0], *listed, "", f"{fence}suggestion", suggestion, fence])
    return Suggestion(InlineComment(file.filename, change.first_line, change.last_line, body), known)


def _wordings(entry: list[str]) -> list[str]:
    """An entry's words, and then those with some of its references, which marks from earlier releases can include."""
    whole = "\n".join(line.strip() for line in entry)
    words = split_entry(item_text(entry)).text
    bullet, at = BULLET.match(whole), whole.find(words)
    if not bullet or at < 0:
        return [words]
    ends = range(at + len(words), len(whole) + 1)[:_LONGEST_REFERENCES]
    return [whole[start:end] for start in (at, bullet.end()) for end in ends]


def _is_in_patch(change: Replacement, file: ChangedFile) -> bool:
    """Whether one hunk shows these lines. GitHub refuses the whole review for a comment on any others."""
    numbers = range(change.first_line, change.last_line + 1)
    shown = ([line.text for line in hunk.after if line.number in numbers] for hunk in hunks(file.patch or ""))
    return change.before in shown


def _other_changelogs(context: Context) -> list[ChangedFile]:
    """The changed changelogs whose entries do not count as the note. A release's is left to the tool that wrote it."""
    config = context.config
    if context.waiver and config.notes.in_diff:
        return []
    markdown = (it for it in context.pull.files if it.patch and it.filename.lower().endswith((".md", ".markdown")))
    others = (it for it in markdown if not (is_fragment(it.filename, config) or takes_entries(it.filename, config)))
    return [file for file in others if is_changelog(file.filename, config.history.paths)][:_MOST_FILES]


def _on_other_changelogs(context: Context) -> list[Suggestion]:
    """Review the entries that are added to those as if they were the note. The verdict does not hear of it."""
    shown = (
        (file.filename, entry)
        for file in _other_changelogs(context)
        for hunk in hunks((file.patch or "")[:_LONGEST_PATCH])
        if lone_fence(hunk.after) is None
        for entry in read_hunk(hunk.after, file.filename)[0]
        if not entry.lines[0].text.startswith("  ")
    )
    added, neighbours = [], []
    for path, entry in islice(shown, _MOST_ENTRIES):
        if all(line.sign == "+" for line in entry.lines):
            added.append(entry_reading(path, entry, context.config))
        else:
            neighbours.append(split_entry(item_text([line.text for line in entry.lines])).text)
    if not added:
        return []
    readings = [read_notes("", context.config.dialect), *added]
    context = replace(_in_the_files_own_style(context, neighbours), finders=(lambda _pull, _config: readings,))
    checked = check_pull(context)
    return list(_suggestions(context, checked.fixes, checked.findings).values())


def _in_the_files_own_style(context: Context, neighbours: list[str]) -> Context:
    """Silence the rules that most earlier entries break: they are not this changelog's rules."""
    earlier = [*neighbours, *(note.text for note in context.history.notes[:_EARLIER_SAMPLE])][:_EARLIER_SAMPLE]
    earlier = list(dict.fromkeys(earlier))
    broken: Counter[str] = Counter()
    for text in earlier:
        broken.update({hit.rule.name for hit in check_note(Note(text), context).hits})
    usual = {name for name, count in broken.items() if count >= 2 and count > len(earlier) / 2}
    return replace(context, ignored=context.ignored | usual)
