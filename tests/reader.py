"""Someone who reads the bot's Markdown, and does exactly what it says. They know nothing else about relnote."""

import re
from functools import partial
from urllib.parse import parse_qs, unquote, urlsplit

from markdown_it import MarkdownIt

from tests.cases import NOTE, ROUGH

OWN_WORDS = "Added a limit on retries."
PLACEHOLDER = "Write your release note here."
WORDY = "We added a limit on uploads."
NOTES = (NOTE, ROUGH, WORDY)
"""The notes that the reader can tell from the rest of a file."""
_BLOCK = re.compile(r"(?ms)^```[^\n]*\n(.*?)^```$|^Notes:.*?$")


def instructions(markdown, pull):
    """Each thing that the text says to do, in order, as its sentence and a function that does it."""
    # What is folded away is background.
    tokens = MarkdownIt().parse(markdown.partition("<details>")[0])
    parts = [token for token in tokens if token.type in ("inline", "fence")]
    found = []
    for index, part in enumerate(parts):
        if part.type == "fence":
            if part.content.startswith("/"):
                found.append((part.content, partial(pull.comment, part.content)))
        else:
            nearby = parts[index + 1 : index + 2] if part.content.endswith(":") else parts[index - 1 : index]
            shown = next((it.content for it in nearby if it.type == "fence"), None)
            found += [(part.content, action) for action in _asked_in(part, shown, pull)]
    return found


def _asked_in(paragraph, shown, pull):
    words = paragraph.content
    if "take that note out of your branch" in words:
        yield partial(_withdraw, pull, re.search("`(.+)`", words)[1])
        return
    by = "maintainer" if "other than the author" in words or words.startswith("Ask ") else None
    for command in re.findall(r"(?:comment|like this:|Did you mean|as in) `(/release-note[^`]*)`", words):
        yield partial(pull.comment, command, by=by)
    for label in re.findall(r"can add the label `([^`]+)`", words):
        yield partial(pull.label, label)
    yield from _edits_in(paragraph, shown, pull)


def _edits_in(paragraph, shown, pull):
    words = paragraph.content
    links = [child.attrs["href"] for child in paragraph.children if child.type == "link_open"]
    if "commit the suggestion" in words:
        yield partial(_commit_suggestion, pull, links.pop(0), shown)
    if shown is None:
        if links and "in place of the placeholder" in words:
            yield partial(_edit_file, pull, links[0], words, OWN_WORDS)
        elif words.startswith("To change the note"):
            yield partial(_reword, pull, links, words)
        return
    if "put your words in it" in words:
        shown = shown.replace(PLACEHOLDER, OWN_WORDS)
    if links and "/new/" in links[0]:
        yield partial(_create_file, pull, links[0], shown)
    elif links:
        yield partial(_edit_file, pull, links[0], words, shown)
    elif "the title" in words and "make" in words:
        yield partial(pull.edit, title=shown.strip())
    elif "paste" in words:
        yield partial(_paste, pull, words, shown)


def _withdraw(pull, command):
    for path in pull.contents:
        del pull.files[path]
    pull.push()
    pull.comment(command)


def _commit_suggestion(pull, link, shown):
    assert link == f"{pull.url}/files"
    comment = next(it for it in reversed(pull.review_comments) if f"suggestion\n{shown}" in it.body)
    lines = pull.commits[-1].files[comment.path].decode().splitlines(keepends=True)
    lines[(comment.start_line or comment.line) - 1 : comment.line] = [shown]
    pull.push(contents={comment.path: "".join(lines)})


def _reword(pull, links, words):
    if links:
        _edit_file(pull, links[0], words, OWN_WORDS)
    elif "edit the title" in words:
        pull.edit(title=OWN_WORDS)
    else:
        _paste(pull, "over the note", OWN_WORDS + "\n")


def _paste(pull, words, text):
    body, block = pull.body or "", _BLOCK.search(pull.body or "")
    if "into the description's block" in words or "over the note" in words:
        pull.edit(body[: block.start(1)] + text + body[block.end(1) :])
    elif "over the description's" in words:
        pull.edit(body[: block.start()] + text + body[block.end() :])
    else:
        pull.edit(f"{body}\n\n{text}")


def _on_own_branch(pull, link, editor):
    """What follows the branch in a link to GitHub's editor, which must be in the repository that has that branch."""
    owner = pull.author if pull.fork else pull.repo.owner
    start = f"{pull.github.web_url}/{owner}/{pull.repo.name}/{editor}/topic-{pull.number}"
    assert link.startswith(start)
    return urlsplit(link.removeprefix(start))


def _create_file(pull, link, shown):
    query = parse_qs(_on_own_branch(pull, link, "new").query)
    [path], [text] = query["filename"], query["value"]
    assert text.replace(PLACEHOLDER, OWN_WORDS) == shown
    pull.push(contents={path: shown})


def _edit_file(pull, link, words, shown):
    address = _on_own_branch(pull, link, "edit")
    path = unquote(address.path[1:])
    old = pull.commits[-1].files[path].decode()
    lines = old.splitlines(keepends=True)
    if span := re.search(r"over lines? (\d+)(?: to (\d+))?", words):
        lines[int(span[1]) - 1 : int(span[2] or span[1])] = [shown]
    elif "to the unreleased changes" in words:
        section = re.search(r"under `([^`]+)`", words)
        heading = next(n for n, line in enumerate(lines) if (section[1] if section else "Unreleased") in line)
        lines.insert(heading + 2, shown)
    elif "to hold this" in words:
        lines = [shown]
    else:
        note = next(it for it in (*NOTES, PLACEHOLDER) if it in old)
        lines = [old.replace(note, shown.strip())]
    pull.push(contents={path: "".join(lines)})
