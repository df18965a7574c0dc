import pytest

from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.notes.block import Defect
from bot.notes.reading import read_notes
from bot.review.verdict import review
from bot.settings.dialect import Dialect
from tests.cases import NOTE, block, context_of, rules_in

WITH_CODE = "Added a setting:\n\n```yaml\nlimit: 3\n```"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (block(NOTE), NOTE),
        (block(NOTE, "release-notes"), NOTE),
        (block(NOTE, " release-note  "), NOTE),
        (f"~~~release-note\n{NOTE}\n~~~", NOTE),
        (f"``````release-note\n{NOTE}\n```````", NOTE),
        ("\ufeff" + block(NOTE), NOTE),
        (block("One.\n\nTwo.").replace("\n", "\r\n"), "One.\n\nTwo."),
        (block("One.\nTwo.").replace("\n", "\r"), "One.\nTwo."),
        (block(f"\n\n{NOTE}\n\n"), NOTE),
        (f"{block('One.')}\ntext\n{block('Two.')}", "One.\n\nTwo."),
        (f"````release-note\n{WITH_CODE}\n````", WITH_CODE),
        (f"~~~release-note\n{WITH_CODE}\n~~~", WITH_CODE),
        ("- item\n\n  ```release-note\n  One.\n    - two\n  ```", "One.\n  - two"),
        (f"<details>\n\n{block(NOTE)}\n\n</details>", NOTE),
        (f"<!-- a hint -->\n{block(NOTE)}", NOTE),
        (f"**Release note**:\n<!-- a hint -->\n{block(NOTE, '')}", NOTE),
        (f"**Release note**:\n{block('output', '')}\n{block(NOTE)}", NOTE),
        (f"Mind the ```release-note``` block.\n\n{block(NOTE)}", NOTE),
    ],
)
def test_blocks_that_render(body, text):
    reading = read_notes(body, Dialect())
    assert reading.note == text
    assert not any(it.defect for it in reading.blocks)


@pytest.mark.parametrize(
    "body",
    [
        "",
        block(NOTE, ""),
        block(NOTE, "docs"),
        block(NOTE, "dev-release-note"),
        f"<!--\n{block(NOTE)}\n-->",
        f"<details>\n<!--\n\n{block(NOTE)}\n\n-->\n</details>",
        f"<blockquote>\n\n{block(NOTE)}\n\n</blockquote>",
        f"<pre>\n{block(NOTE)}\n</pre>",
        f"> ```release-note\n> {NOTE}\n> ```",
        f"````markdown\n{block(NOTE)}\n````",
        f"~~~\n{block(NOTE)}\n~~~",
        "The fence to use: ```release-note```",
        "Add a ```release-note block to each PR.",
    ],
)
def test_examples_are_not_notes(body):
    assert read_notes(body, Dialect()).blocks == ()


@pytest.mark.parametrize(
    ("body", "defect", "text"),
    [
        ("\u200b" + block(NOTE), Defect.INVISIBLE, NOTE),
        (f"\u200b```release-note\n{NOTE}\n\u200b```", Defect.INVISIBLE, NOTE),
        (f"```release-note\n{NOTE}\n\u200b```", Defect.INVISIBLE, NOTE),
        (block(NOTE, "release-note\u200b"), Defect.INVISIBLE, NOTE),
        (f"```release-note {NOTE}\n```", Defect.TEXT_AFTER, NOTE),
        (f"```release-note: {NOTE}\n```", Defect.TEXT_AFTER, NOTE),
        (f"```release-note {NOTE}```", Defect.TEXT_AFTER, NOTE),
        ("```release-note Fixed `a`.\n```", Defect.TEXT_AFTER, "Fixed `a`."),
        ("```release-note-none\n```", Defect.TEXT_AFTER, "none"),
        (f"**Release note**: {block(NOTE)}", Defect.TEXT_BEFORE, NOTE),
        *[
            (block(NOTE, it), Defect.INFO, NOTE)
            for it in ("relase-note", "release_note", "Release-Note", "release note")
        ],
        (block(NOTE, "release-note:bug"), Defect.INFO, NOTE),
        (f"#### Is there a user-facing change?\n{block(NOTE, '')}", Defect.INFO, NOTE),
        (f"``release-note\n{NOTE}\n``", Defect.FENCE, NOTE),
        (f"'''release-note\n{NOTE}\n'''", Defect.FENCE, NOTE),
        (f"```release-note\n{NOTE}", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}```", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}\n``\n\nThanks!", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}\n\n## Docs\n\n```docs\nA link\n```", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}\n```docs\n```", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}\n\nTested for two hours.\n\nFixes #12", Defect.UNCLOSED, NOTE),
        (f"{block(NOTE)} <!-- a hint -->\n\nOther text", Defect.UNCLOSED, NOTE),
        (f"```release-note\n{NOTE}\n\n```sh\nmake\n```\n\n```\nok\n```", Defect.UNCLOSED, NOTE),
        (f"```release-note\nNONE\n{NOTE}", Defect.UNCLOSED, f"NONE\n{NOTE}"),
        (block(WITH_CODE), Defect.INNER_FENCE, WITH_CODE),
        (f"<details>\n{block(NOTE)}\n</details>", Defect.UNDER_HTML, NOTE),
        (f"<details><summary>Note</summary>\n{block(NOTE)}\n</details>", Defect.UNDER_HTML, NOTE),
        (f"Text\n\n    ```release-note\n    {NOTE}\n    ```", Defect.INDENTED, NOTE),
    ],
)
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_a_block_that_was_meant_is_recovered_reported_and_mended(body, defect, text, eol):
    context = context_of(body.replace("\n", eol))
    assert [(it.defect, it.text) for it in context.reading.blocks] == [(defect, text)]
    verdict = review(context)
    assert "malformed-block" in rules_in(verdict)
    mended = review(context_of(verdict.fixed_body))
    assert (mended.status, mended.note) == (verdict.status, verdict.fixed)
    assert "malformed-block" not in rules_in(mended)


def test_a_broken_fence_does_not_hide_the_next_block():
    assert read_notes(f"\u200b{block('One.')}\n\n{block('Two.')}", Dialect()).note == "One.\n\nTwo."


TYPED = Dialect(markers=("release-note:{type}",), types=("bug", "enhancement"), none_type="none")
TWO_WORDS = Dialect(markers=("{type} {audience}",), types=("other", "bugfix"), audiences=("user", "operator"))
LINE = Dialect(form="line", markers=("Notes",))


@pytest.mark.parametrize(
    ("dialect", "body", "status", "entries"),
    [
        (TYPED, block("a: fixed b", "release-note:bug"), "note", ["a: fixed b"]),
        (TYPED, block("", "release-note:none"), "none", []),
        (TYPED, block("", "release-note:REPLACEME"), "missing", []),
        (TWO_WORDS, block(NOTE, "bugfix user"), "note", [NOTE]),
        (TWO_WORDS, block("ls", "shell session"), "missing", []),
        (Dialect(markers=("markdown changelog",), empty="none"), block("", "markdown changelog"), "none", []),
        (Dialect(markers=("markdown changelog",)), block("# A sample", "markdown"), "missing", []),
        (
            Dialect(note_per_line=True),
            block("[A] One,\n  two.\n\n[B] Three."),
            "note",
            ["[A] One,\n  two.", "[B] Three."],
        ),
        (LINE, f"Notes: {NOTE}\n\nOther text.", "note", [NOTE]),
        (LINE, "Notes: <!-- fill in -->", "missing", []),
        (LINE, "notes: no-notes\nthanks", "none", []),
        (LINE, "Notes: Fixed a\ncrash\ncc @maintainer", "note", ["Fixed a\ncrash"]),
        (LINE, "Notes:\n* One.\n* Two.\n\nOther text.", "note", ["One.", "Two."]),
        (LINE, "<!--\nNotes: One.\n-->\n> Notes: Two.", "missing", []),
    ],
)
def test_dialects(dialect, body, status, entries):
    reading = read_notes(body, dialect)
    assert (reading.status, [entry.text for entry in reading.entries]) == (status, entries)


def test_a_body_past_the_limit_is_refused_by_its_bytes():
    with pytest.raises(UserError, match="262,144 bytes"):
        read_notes("é" * (BODY_BYTES // 2 + 1), Dialect())
