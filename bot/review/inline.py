"""Review comments on the entries that a pull request adds to a changelog."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.history.finding import is_changelog
from bot.history.read.changelog import read_changelog
from bot.model.actions import Action, InlineComment, PostInline, Present
from bot.model.pull import ChangedFile
from bot.notes.note import Note
from bot.review import marks
from bot.review.case import Case
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.rules.engine import check_note
from bot.text.escape import looks_like_command, sentence
from bot.text.markdown import fence_for

# A pull request that adds a whole release is not improved by hundreds of comments.
MOST_COMMENTS = 10
_MOST_ENTRIES = 100
_MOST_FILES = 10
_EARLIER_SAMPLE = 20
_LONGEST_PATCH = 200_000

_HUNK = re.compile(r"^@@ -\S+ \+(\d+)\S* @@.*\n", re.MULTILINE)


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


def inline_actions(case: Case, present: Present) -> list[Action]:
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
    """A rule that most earlier entries break is not this changelog's rule."""
    earlier = [*neighbours, *(note.text for note in context.history.notes[:_EARLIER_SAMPLE])][:_EARLIER_SAMPLE]
    earlier = list(dict.fromkeys(earlier))
    broken = Counter(name for text in earlier for name in {hit.rule.name for hit in check_note(Note(text), context)[0]})
    usual = {name for name, count in broken.items() if count >= 2 and count > len(earlier) / 2}
    return replace(context, ignored=context.ignored | usual)


def _entries(file: ChangedFile) -> Iterator[_Entry]:
    _, *hunks = _HUNK.split((file.patch or "")[:_LONGEST_PATCH])
    for start, hunk in zip(hunks[::2], hunks[1::2], strict=True):
        rows = [row.removesuffix("\r") for row in hunk.split("\n") if not row.startswith(("-", "\\"))]
        lines, at = [row[1:] for row in rows], 0
        # A hunk can begin inside a code block. A fence without its partner, or an indented bullet, gives that away.
        if sum(line.lstrip().startswith(("```", "~~~")) for line in lines) % 2:
            continue
        for note in read_changelog("\n".join(lines)):
            parts = [part.strip() for part in note.text.split("\n")]
            first = next((index for index in range(at, len(lines)) if parts[0] in lines[index]), None)
            if first is None:
                continue
            at = first + len(parts)
            held = rows[first:at]
            whole = len(held) == len(parts) and all(part in row for part, row in zip(parts, held, strict=True))
            if whole and not lines[first].startswith("  "):
                is_new = all(row.startswith("+") for row in held)
                yield _Entry(file.filename, int(start) + first, lines[first:at], note.text, is_new)


def _comment(context: Context, entry: _Entry) -> InlineComment | None:
    path, first, lines, text, _ = entry
    # In "Add a flag by @someone in #1", the sentence goes on after the note.
    if lines[-1].partition(text.rpartition("\n")[2].strip())[2].strip()[:1].isalpha():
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
