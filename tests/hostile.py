"""Inputs shaped to make a parser slow: an opening, a piece that is repeated up to the size, and an ending."""

from bot.change.backports import parent_numbers
from bot.commands.request import Access, CommandRequest
from bot.commands.run import run_request
from bot.commands.typos import commands_in
from bot.model.ledger import Record
from bot.model.pull import User
from bot.review.case import Case
from bot.review.messages import check_for
from bot.review.verdict import review
from tests.cases import ROUGH, block, context_of

OPEN, CLOSE = "```release-note\n", "\n```"
BODIES = {
    "blocks": ("", block("fix a") + "\n", ""),
    "empty blocks": ("", "```release-note\n```\n", ""),
    "unclosed blocks": ("", "\u200b```release-note\nfix a\n", ""),
    "inner fences": ("", "```release-note\n```a\n```\n", ""),
    "one-line blocks": ("", "```release-note a```\n", ""),
    "named fences": ("", "a: ```release-note```\n", ""),
    "near misses": ("", "```relxase-nzzzz\n```\n", ""),
    "long notes": ("", block("fix the the --a b_c x.y, " * 390) + "\n", ""),
    "notes of brackets": ("", block("[a](<" * 1900) + "\n", ""),
    "backticks": ("", "`", ""),
    "code spans": ("/release-note fix\n", "`a ``b " * 1300 + "\n\n", ""),
    "brackets": ("/release-note fix\n", "[" * 9000 + "\n\n", ""),
    "tags": ("/release-note fix\n", "a <a <!-- " * 900 + "\n\n", ""),
    "quotes": ("/release-note fix\n", ">", ""),
    "quoted lines": ("/release-note fix\n", "> a\nb\n", ""),
    "nested lists": ("/release-note fix\n", "- " * 30 + "a\n", ""),
    "list items": ("/release-note fix\n", "- a\n", ""),
    "paragraphs": ("/release-note fix\n", "a\n\n", ""),
    "line ends": (OPEN + "a", "\n", "b" + CLOSE),
    "spaces": (OPEN + "a", " ", "b" + CLOSE),
    "comments": (OPEN, "<!--a-->", CLOSE),
    "open comments": ("/release-note-none\n", "<!--\n", ""),
    "nones": (OPEN + "a\n", "NONE\n", CLOSE),
    "negations": (OPEN, "no action required ", CLOSE),
    "commands": ("", "/release-note fix\n", ""),
    "one edit": ("/release-note-edit\n", block("a") + "\n", ""),
    "parents": ("Backport of ", "#1 ", ""),
    "notes lines": ("", "Notes: a\n", ""),
}
CONFIGS = {
    "nesting": ("a: ", "[", ""),
    "list": ("exempt:\n  authors: [", "a*a*a*a*b,", "]"),
    "scalars": ("", "- a\n", ""),
    "documents": ("", "---\n", ""),
    "long key": ("rules: {", "a", ": off}"),
    "blank lines": ("", "\n", ""),
}


def filled(shape, size):
    opening, piece, ending = shape
    return opening + piece * ((size - len(opening + ending)) // len(piece.encode())) + ending


def review_as_body(body):
    context = context_of(body, "preset: kubernetes", title=ROUGH)
    parent_numbers(context.pull)
    return check_for(Case(context, review(context), Record()))


def read_as_comment(comment):
    context = context_of(block(ROUGH))
    sender, seen = User("contributor", 0), context.notes.digest
    request = CommandRequest("key", commands_in(comment), sender, access=Access.EDITOR, seen_note=seen)
    return run_request(request, context, Record())


def load_and_use(config):
    return review(context_of(block(ROUGH), config, author="a" * 39))
