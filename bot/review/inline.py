"""Review comments on the entries that a pull request adds to a changelog."""

import hashlib
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from bot.history.changelog import read_changelog
from bot.history.sources import is_usual_name
from bot.model.actions import Action, InlineComment, PostInline
from bot.model.present import Present
from bot.model.pull import ChangedFile
from bot.notes.markdown import fence_for
from bot.notes.markup import looks_like_command, sentence
from bot.notes.note import Note
from bot.review import marks
from bot.review.case import Case
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.rules.engine import check_note

# A pull request that adds a whole release is not improved by hundreds of comments.
MOST_COMMENTS = 10
_MOST_ENTRIES = 100
_MOST_FILES = 10
_LONGEST_PATCH = 200_000

_HUNK = re.compile(r"^@@ -\S+ \+(\d+)\S* @@.*\n", re.MULTILINE)


def changed_changelogs(context: Context) -> list[ChangedFile]:
    if context.config.feedback == "check" or context.pull.draft or context.pull.closed or context.exemption:
        return []
    paths = context.config.history.paths
    return [file for file in context.pull.files if file.patch and _is_changelog(file.filename, paths)][:_MOST_FILES]


def _is_changelog(path: str, chosen: tuple[str, ...] | None) -> bool:
    if not path.lower().endswith((".md", ".markdown")):
        return False
    if chosen is None:
        return is_usual_name(re.sub(r"(?i)^docs?/", "", path).partition("/")[0])
    return any(fnmatchcase(path, it) or fnmatchcase(path, f"{it}/*") for it in chosen)


def inline_actions(case: Case, present: Present) -> list[Action]:
    context = case.context
    entries = (entry for file in changed_changelogs(context) for entry in _added_entries(file))
    wanted = filter(None, (_comment(context, *entry) for entry in islice(entries, _MOST_ENTRIES)))
    said = {post.body.partition("\n")[0].strip() for post in present.inline}
    new = []
    for comment in islice(wanted, MOST_COMMENTS):
        if (mark := comment.body.partition("\n")[0]) not in said:
            said.add(mark)
            new.append(comment)
    summary = f"{counted(len(new), 'suggestion')} for the changelog."
    return [PostInline(context.pull.head_sha, summary, tuple(new))] if new else []


def _added_entries(file: ChangedFile) -> Iterator[tuple[str, int, list[str], str]]:
    """The path, first line number, lines and text of each entry that is wholly new."""
    _, *hunks = _HUNK.split((file.patch or "")[:_LONGEST_PATCH])
    for start, hunk in zip(hunks[::2], hunks[1::2], strict=True):
        rows = [row.removesuffix("\r") for row in hunk.split("\n") if not row.startswith(("-", "\\"))]
        lines, at = [row[1:] for row in rows], 0
        for note in islice(read_changelog("\n".join(lines)), 5 * _MOST_ENTRIES):
            parts = [part.strip() for part in note.text.split("\n")]
            first = next((index for index in range(at, len(lines)) if parts[0] in lines[index]), None)
            if first is None:
                continue
            at = first + len(parts)
            held = [row[1:] for row, part in zip(rows[first:at], parts, strict=False) if row[:1] == "+" and part in row]
            if len(held) == len(parts):
                yield file.filename, int(start) + first, held, note.text


def _comment(context: Context, path: str, first: int, lines: list[str], text: str) -> InlineComment | None:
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
