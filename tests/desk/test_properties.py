"""After any steps, each has done what it says, and the page, its button and the command line give one release."""

import html
import random
import re

import pytest
from markdown_it import MarkdownIt

from bot.release.request import ReleaseRequest
from bot.service.desk import Editor
from bot.web.desk import desk_app
from tests.desk.projects import LAYOUTS, project
from tests.terminal import relnote

STEPS = ["reword", "keep", "leave-out", "bring-back", "move", "breaking", "merge", "up", "down", "above", "sort"]
STEPS += ["leave-out-missing", "reset", "undo"]
TEXTS = [
    "Mended a fault.",
    'Showed "quotes": see #7 and `code` \\ é 🙂.',
    "Added <b>bold</b> & more.",
    "Changed two things.\n\nHere is why.",
    "Wrapped a long\nline.",
    "Added a list. #31, #32",
    "true",
    "Thanked @contributor.",
]


def words_in(markup):
    return "".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def read_on_page(page):
    return words_in("".join(re.findall(r'(?s)<div class="text[^"]*">(.*?)</div>', page)))


def read_in_file(clone, before):
    """The words of the new release, which stands above the first."""
    text = clone.changelog.read_text()
    start = re.search(r"(?m)^(#+ )?\[?v?(1\.[1-9]|2\.0|1\.0\.1)", text).start()
    text = text[start : re.search(r"(?m)^(#+ )?\[?v?1\.0\.0", text).start()]
    clone.changelog.write_text(before)
    is_rst = clone.changelog.suffix == ".rst"
    return words_in(html.escape(text) if is_rst else MarkdownIt("commonmark", {"html": False}).render(text))


def order(desk):
    return [piece.entry.source for piece in desk.pieces if piece.entry]


def check_effect(step, before, desk):
    source = before.entry.source
    row = next(row for row in desk.rows.values() if source in row.accounts)
    assert sorted(order(desk), key=str) == sorted((entry.source for entry in desk.release.entries), key=str)
    assert not any(account.obstacles or account.remarks for account in desk.release.settled)
    if step["step"] == "leave-out":
        assert not row.entry.is_published
    elif step["step"] in ("bring-back", "reword", "merge"):
        assert row.entry.is_published
    if step.get("section") and len(row.accounts) == len(before.accounts):
        assert row.section.casefold() == step["section"].casefold() or row.entry.action_required
    elif step["step"] == "merge":
        assert before.desk.row(step["other"]).entry.source in row.accounts
    elif step["step"] == "above" and step["other"] != step["row"]:
        wanted = [each for each in order(before.desk) if each != source]
        wanted.insert(wanted.index(before.desk.row(step["other"]).entry.source), source)
        assert order(desk) == wanted


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_the_page_and_the_written_file_agree(layout, seed, tmp_path, monkeypatch):
    clone, chance = project(tmp_path, layout), random.Random(f"{layout}{seed}")
    monkeypatch.chdir(clone.root)
    editor, original = Editor(ReleaseRequest(), print), clone.changelog.read_text()
    app = desk_app(editor)
    client, address = app.test_client(), f"/{app.secret}/"

    def send(**fields):
        fields["version"] = editor.version
        return client.post(f"{address}step", data=fields, headers={"Origin": "http://localhost"}).json

    first_page, taken = read_on_page(client.get(address).text), 0
    for _ in range(40):
        rows = list(editor.desk.rows.values())
        row, other = chance.choice(rows), chance.choice([row for row in rows if row.entry.is_published])
        step = {"step": chance.choice(STEPS), "row": row.id, "text": chance.choice(TEXTS)}
        step |= {"other": other.id} if step["step"] in ("merge", "above") else {}
        step |= {"section": chance.choice(editor.desk.sections or [""])} if step["step"] == "move" else {}
        if "problem" not in send(**step):
            check_effect(step, row, editor.desk)
            taken += 1
    assert taken > 20

    written = send(step="write")
    by_button, shown = clone.changelog.read_text(), read_on_page(written["page"])
    assert shown == read_in_file(clone, original) != first_page
    assert relnote("changelog", "--write", folder=clone.root).returncode == 0
    assert clone.changelog.read_text() == by_button

    clone.changelog.write_text(original)
    client.get(address)
    while editor.undoable:
        assert "problem" not in send(step="undo")
    assert read_on_page(client.get(address).text) == first_page
