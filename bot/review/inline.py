"""Review comments on the entries that a pull request adds to a changelog."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.change.diff.hunks import Hunk, hunks
from bot.history.finding import is_changelog
from bot.history.read.changelog import read_changelog
from bot.model.actions import Action, InlineComment, Posted, PostInline
from bot.model.pull import ChangedFile
from bot.notes.note import Note
from bot.review import marks
from bot.review.case import Case
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.rules.engine import check_note
from bot.text.escape import looks_like_command, sentence
from bot.text.markdown import Source, fence_for

# A pull request that adds a whole release is not improved by hundreds of comments.
MOST_COMMENTS = 10
_MOST_ENTRIES = 100
_MOST_FILES = 10
_EARLIER_SAMPLE = 20
_LONGEST_PATCH = 200_000


class _Entry(NamedTuple):
    path: str
    first_line: int
    lines: list[str]
    text: str
    is_new: bool


def changed_changelogs(context: Context) -> list[ChangedFile]:
    if context.config.feedback == "check" or context.pull.draft or context.pull.closed or context.exemption:
        return []
    paths = context.config.history.paths
    markdown = [it for it in context.pull.files if it.patch and it.filename.lower().endswith((".md", ".markdown"))]
    return [file for file in markdown if is_changelog(file.filename, paths)][:_MOST_FILES]


def inline_actions(case: Case, present: Posted) -> list[Action]:
    found = (entry for file in changed_changelogs(case.context) for entry in _entries(file))
    entries = list(islice(found, _MOST_ENTRIES))
    if not any(entry.is_new for entry in entries):
        return []
    context = _in_the_files_own_style(case.context, [entry.text for entry in entries if not entry.is_new])
    wanted = filter(None, (_comment(context, entry) for entry in entries if entry.is_new))
    said = {post.body.partition("\n")[0].strip() for post in present.inline}
    new = []
    for comment in islice(wanted, MOST_COMMENTS):
        if (mark := comment.body.partition("\n")[0]) not in said:
            said.add(mark)
            new.append(comment)
    summary = f"{counted(len(new), 'suggestion')} for the changelog."
    return [PostInline(context.pull.head_sha, summary, tuple(new))] if new else []


def _in_the_files_own_style(context: Context, neighbours: list[str]) -> Context:
    """Silence the rules that most earlier entries break: they are not this changelog's rules."""
    earlier = [*neighbours, *(note.text for note in context.history.notes[:_EARLIER_SAMPLE])][:_EARLIER_SAMPLE]
    earlier = list(dict.fromkeys(earlier))
    broken: Counter[str] = Counter()
    for text in earlier:
        broken.update({hit.rule.name for hit in check_note(Note(text), context).hits})
    usual = {name for name, count in broken.items() if count >= 2 and count > len(earlier) / 2}
    return replace(context, ignored=context.ignored | usual)


def _entries(file: ChangedFile) -> Iterator[_Entry]:
    for hunk in hunks((file.patch or "")[:_LONGEST_PATCH]):
        yield from _entries_in(hunk, file.filename)


def _entries_in(hunk: Hunk, path: str) -> Iterator[_Entry]:
    """Read the hunk's new side as a changelog, and find the lines of each entry that it shows whole."""
    shown = hunk.after
    source = Source("\n".join(line.text for line in shown))
    # A hunk can begin inside a code block. A fence without its partner, or an indented bullet, gives that away.
    if _has_open_fence(source):
        return
    end = 0
    for note in read_changelog(source.text):
        parts = [part.strip() for part in note.text.split("\n")]
        first = next((index for index in range(end, len(shown)) if parts[0] in shown[index].text), None)
        if first is None:
            continue
        end = first + len(parts)
        held = shown[first:end]
        whole = len(held) == len(parts) and all(part in line.text for part, line in zip(parts, held, strict=True))
        if whole and not held[0].text.startswith("  "):
            is_new = all(line.sign == "+" for line in held)
            yield _Entry(path, held[0].number, [line.text for line in held], note.text, is_new)


def _has_open_fence(source: Source) -> bool:
    return any(
        leaf.last - leaf.first == 1 or not source.lines[leaf.last - 1].rstrip().endswith(leaf.fence)
        for leaf in source.leaves
        if leaf.kind == "fence"
    )


def _comment(context: Context, entry: _Entry) -> InlineComment | None:
    path, first, lines, text, _ = entry
    # In "Add a flag by @someone in #1", the sentence goes on after the note.
    end_of_note = text.split("\n")[-1].strip()
    after_note = lines[-1].partition(end_of_note)[2].strip()
    if after_note[:1].isalpha():
        context = replace(context, ignored=context.ignored | {"final-period"})
    hits, fixed = check_note(Note(text), context)
    if not hits:
        return None
    # By its text and not its line, which moves with every push.
    mark = marks.inline(hashlib.sha256(ascii((path, text)).encode()).hexdigest()[:16])
    body = [mark, *islice(dict.fromkeys(f"- {sentence(hit.problem.message)}" for hit in hits), 10)]
    if fixed != text and fixed.count("\n") == text.count("\n"):
        pairs = zip(lines, text.split("\n"), fixed.split("\n"), strict=True)
        suggestion = "\n".join(line.replace(old.strip(), new.strip(), 1) for line, old, new in pairs)
        if not looks_like_command(suggestion):
            fence = fence_for(suggestion)
            body += ["", f"{fence}suggestion", suggestion, fence]
    return InlineComment(path, first, first + len(lines) - 1, "\n".join(body))
