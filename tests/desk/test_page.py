"""The desk in a real browser."""

from contextlib import ExitStack

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser import needs_chromium, open_page
from tests.desk.projects import NOTES, project
from tests.desk.serving import Person, served
from tests.standin import GitHub
from tests.terminal import relnote

pytestmark = [needs_chromium, pytest.mark.slow]

FEW = {1: "add a cache", 2: "Fixed a hang.", 3: None, 6: "Added a pager.", 7: "Fixed a leak."}
AS_WRITTEN = ["Added", "add a cache (#1)", "Added a pager. (#6)", "Fixed", "Fixed a hang. (#2)", "Fixed a leak. (#7)"]
HOSTILE = "Showed <img src=x onerror=alert(1)> ![a](a.png) [b](javascript:alert(1)) \"'><script>a</script>."


@pytest.fixture(scope="module")
def browser():
    with open_page() as page:
        yield page.context.browser


@pytest.fixture
def sit(browser):
    """Opens the desk of a folder. The page must raise no error, and ask nothing of any other address."""
    faults = []
    with ExitStack() as stack:

        def sit(folder, *options, width=1200, **settings):
            address = stack.enter_context(served(folder, *options, **settings))
            page = stack.enter_context(browser.new_context(viewport={"width": width, "height": 800})).new_page()
            page.on("pageerror", faults.append)
            page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
            return Person(page, address)

        yield sit
    assert not faults


def test_each_action_by_pointer_reaches_the_changelog(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    assert editor.release == AS_WRITTEN and not clone.maps.exists()
    editor.row("add a cache").get_by_role("button", name="Take the fix").click()
    editor.wait()
    editor.click("Take the draft", on="Add a dark theme")
    editor.click("Reword", on="Fixed a hang")
    editor.type("Fixed a stall. #12")
    editor.click("Save")
    editor.click("Merge", on="Fixed a leak")
    editor.click("Merge into this entry", on="Fixed a stall")
    expect(editor.row("Fixed a stall").locator("q")).to_have_text(["Fixed a hang.", "Fixed a leak."])
    editor.click("Move up", on="Added a pager")
    assert editor.release[1:4] == ["Added a cache. (#1)", "Added a pager. (#6)", "Added a dark theme. (#3)"]
    editor.click("Merge or place")
    editor.click("Put above this entry", on="Added a cache")
    editor.click("Move down", on="Added a cache")
    assert editor.release[1:4] == ["Added a pager. (#6)", "Added a dark theme. (#3)", "Added a cache. (#1)"]
    editor.click("Sort this list")
    editor.click("Security", on="Added a dark theme")
    editor.click("Leave out", on="Added a cache")
    editor.click("Mark as breaking", on="Added a pager")
    editor.click("Write its entry", on="Speed up the start")
    editor.type("Sped up the start.")
    editor.page.select_option("[name=section]", "Changed")
    editor.page.fill("[name=cites]", "#20")
    editor.click("Save")
    editor.click("Bring back", on="Added a cache")
    expected = [
        *("Action required", "Added a pager. (#6)"),
        *("Added", "Added a cache. (#1)"),
        *("Changed", "Sped up the start. (#20)"),
        *("Fixed", "Fixed a stall. (#2, #12, #7)"),
        *("Security", "Added a dark theme. (#3)"),
    ]
    assert editor.release == expected
    expect(editor.page.locator("#marked")).to_have_text("Nothing to look at")

    printed = relnote("changelog", folder=clone.root)
    assert [line.lstrip("#- ") for line in printed.stdout.splitlines()[1:] if line] == expected
    assert "warning" not in printed.stderr
    editor.click("Write CHANGELOG.md")
    expect(editor.page.locator("#difference ins").filter(has_text="stall")).to_have_text(f"+- {expected[7]}")
    editor.click("Close")
    editor.click("Drop my corrections", on="Fixed a stall")
    editor.click("Write CHANGELOG.md")
    expect(editor.page.locator("#difference del")).to_have_text(f"-- {expected[7]}")
    assert "### Fixed\n\n- Fixed a hang. (#2)\n- Fixed a leak. (#7)\n" in clone.changelog.read_text()


def test_the_keyboard_alone_does_it(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    editor.press("n", "o", "n", "d", "k", "J", "K", "6", "l", "l", "j", "x", "l", "j", "b")
    assert editor.release == [
        *("Added", "Added a dark theme. (#3)", "Added a pager. (#6)"),
        *("Fixed", "Fixed a hang. (#2)", "Fixed a leak. (#7)"),
        *("Security", "add a cache (#1)"),
    ]
    editor.press("/", *"leak", "Enter", "!", "!", "e")
    editor.type("fixed a drip")
    expect(editor.page.locator("#advice")).to_contain_text("capital-letter")
    editor.page.locator("#advice").get_by_role("button", name="Take the fix").click()
    editor.press("Enter", "/", "Backspace", "Escape", "m", "k", "m")
    assert "Fixed a hang. (#2, #7)" in editor.release
    editor.press("z")
    assert "Fixed a drip. (#7)" in editor.release
    editor.press("?")
    expect(editor.page.locator("#help")).to_be_visible()
    editor.press("Escape", *["Control+z"] * 12)
    assert editor.release == AS_WRITTEN
    editor.press("W")
    assert "- add a cache (#1)" in clone.changelog.read_text()


def test_escape_cancels_and_undo_in_the_box_stays_there(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    editor.click("Leave out", on="Fixed a hang")
    saved = clone.maps.read_text()
    editor.click("Write its entry", on="Add a dark theme")
    editor.press("x", "Control+z", "Control+z")
    editor.choose("Fixed a leak")
    assert editor.status == "Save or cancel your text first."
    editor.press("Escape", "m", "Escape")
    assert clone.maps.read_text() == saved and not editor.page.locator("#editor:visible, .held").count()


def test_a_double_click_acts_once(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    editor.choose("Fixed a hang")
    editor.page.get_by_role("button", name="Leave out").hover()
    for count in (1, 2):
        # By the second click, the next entry's button is under the pointer.
        editor.page.mouse.down(click_count=count)
        editor.page.mouse.up(click_count=count)
        editor.wait()
    assert [each["pr"] for each in yaml.safe_load_all(clone.maps.read_text())] == [2]


def test_a_second_tab_and_a_hand_edit_are_not_overwritten(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    other = Person(editor.page.context.new_page(), editor.page.url)
    editor.click("Leave out", on="Fixed a hang")
    other.click("Reword", on="Fixed a leak")
    other.type("Fixed a drip.")
    other.press("Enter")
    assert "changed elsewhere" in other.status and "Fixed a hang. (#2)" not in other.release
    other.press("Enter")
    by_hand = clone.maps.read_text() + "---\n# Ask first.\npr: 6\nreleasenote: {text: Added pages.}\n"
    clone.maps.write_text(by_hand)
    other.press("z")
    assert clone.maps.read_text() == by_hand and {"Added pages. (#6)", "Fixed a drip. (#7)"} <= set(other.release)
    clone.maps.write_text(f"{by_hand}oops: [")
    other.press("x")
    assert "not valid YAML" in other.status and clone.maps.read_text().endswith("oops: [")


@pytest.mark.parametrize(("choice", "entry"), [("Keep my", "Fixed a stall. (#2)"), ("Take the author", AS_WRITTEN[4])])
def test_a_note_that_its_author_changed_comes_back(tmp_path, sit, choice, entry):
    clone = project(tmp_path, notes=FEW)
    clone.maps.write_text("pr: 2\nwas: Fixed a freeze.\nreleasenote: {text: Fixed a stall.}\n")
    editor = sit(clone.root)
    editor.click("Write CHANGELOG.md")
    assert "Nothing was changed" in editor.status
    expect(editor.page.locator(".marked", has_text="Fixed a hang")).to_contain_text("Fixed a freeze.")
    editor.click(choice, on="Fixed a hang")
    editor.click("Write CHANGELOG.md")
    assert f"- {entry}\n" in clone.changelog.read_text()


def test_lines_of_the_unreleased_section_keep_their_credit_on_a_phone(tmp_path, sit):
    clone = project(tmp_path, "unreleased", {2: NOTES[2]})
    editor = sit(clone.root, width=360)
    editor.click("Mended", on="Added a lamp")
    editor.click("Move up")
    editor.click("Reword", on="Added a switch")
    editor.type("Added a button.")
    editor.page.fill("[name=cites]", "41")
    assert editor.page.evaluate("document.documentElement.scrollWidth") == 360
    editor.click("Save")
    editor.click("Write CHANGELOG.md")
    written = "* Added a button. (#41)\n\n### Mended\n\n* Added a lamp. (#40, @contributor)\n* Mended the door:\n"
    assert written in clone.changelog.read_text()


def test_what_is_left_out_is_searched_drafted_and_waved_through(tmp_path, sit):
    # With blocks in fewer than half of the changes, drafts would stand in for the missing notes.
    notes = {1: "Added a cache.", 2: None, 3: None, 4: "NONE", 5: "Fixed a hang.", 7: "Fixed a leak."}
    clone = project(tmp_path, notes=notes)
    listed = clone.changelog.read_text().replace("## [", "## Unreleased\n\n- Added a lamp.\n\n## [")
    clone.commit("Lamp (#6)", {"CHANGELOG.md": listed})
    editor = sit(clone.root)
    editor.page.get_by_role("button", name="None of these 2 needs a note").click()
    expect(editor.page.locator("#marked")).to_have_text("Nothing to look at")
    editor.click("Take the draft", on="Speed up the start")
    editor.click("Cite #6", on="Added a lamp")
    editor.press("/", *"#4", "Enter", "b")
    assert {"Sped up the start.", "Added a lamp. (#6)", "Change 4 (#4)"} <= set(editor.release)
    assert relnote("changelog", "--strict", folder=clone.root).returncode == 0


def test_text_stays_text(tmp_path, sit):
    clone = project(tmp_path, notes={1: HOSTILE, 2: HOSTILE.lower()})
    clone.commit(f"{HOSTILE} (#3)", {"main.py": "3"})
    editor = sit(clone.root)
    editor.click("Reword", on="onerror")
    editor.type(f"show {HOSTILE}")
    expect(editor.page.locator("#advice")).to_contain_text("<img")
    editor.press("Enter", "W")
    assert not editor.page.locator("body img, body script, a[href^=javascript]").count()
    expect(editor.page.locator("article")).to_contain_text("show Showed <img src=x")


def test_where_a_tool_writes_the_changelog_nothing_is_offered(tmp_path, sit):
    clone = project(tmp_path, notes={})
    files = {"towncrier.toml": "[tool.towncrier]\ndirectory = 'news'\n", "news/1.feature.md": "add a cache"}
    clone.commit("Cache (#1)", files | {".github/relnote.yml": "preset: towncrier"})
    editor = sit(clone.root)
    expect(editor.page.locator("#tool")).to_contain_text("towncrier build")
    editor.press("j", "x", "e", "W")
    expect(editor.row("add a cache")).to_contain_text("news/1.feature.md")
    assert not editor.page.locator("[data-step]:visible, #editor:visible").count() and not clone.maps.exists()


def test_the_draft_release_is_updated(tmp_path, sit):
    with GitHub() as github:
        repo = github.create_repo("acme/widgets")
        repo.tag("v1.0.0")
        for note in ("Added a cache.", "Added a pager."):
            repo.open_pull(f"```release-note\n{note}\n```").merge()
        editor = sit(tmp_path, "--repo", "acme/widgets", **github.cli_environment())
        assert not editor.page.locator("[data-step=write]").count()
        editor.click("Update the draft release")
        editor.click("Leave out", on="Added a pager")
        editor.click("Update the draft release")
        [draft] = repo.releases
        assert draft.draft and "Added a cache." in draft.body and "pager" not in draft.body
        assert (tmp_path / "relnote-maps.acme.widgets.yaml").exists()


def test_the_browser_is_refused_without_the_secret_or_from_another_origin(tmp_path, sit):
    clone = project(tmp_path, notes=FEW)
    editor = sit(clone.root)
    address, page = editor.page.url, editor.page.context.new_page()
    host, secret, _ = address.rsplit("/", 2)
    assert host.startswith("http://127.0.0.1:") and len(secret) >= 32
    for path in ("/", "/wrong/", "/wrong/desk.js", f"/{secret[:-1]}/", "/é/"):
        assert page.goto(host + path).status == 403 and "cache" not in page.content()
    assert page.request.get(address, headers={"Host": "example.com"}).status == 400

    version = editor.page.get_attribute("main", "data-version")
    step = {"step": "leave-out", "version": version, "row": editor.row("Fixed a hang").get_attribute("id")}
    inputs = "".join(f'<input name="{name}" value="{value}">' for name, value in step.items())
    page.goto("about:blank")
    page.set_content(f'<form method="post" action="{address}step">{inputs}<button>Send</button></form>')
    with page.expect_response(f"{address}step") as answer:
        page.click("button")
    assert answer.value.status == 403
    for headers in ({}, {"Origin": "http://127.0.0.1"}, {"Origin": "https://example.com"}):
        assert page.request.post(f"{address}step", form=step, headers=headers).status == 403
    assert not clone.maps.exists()
    assert page.request.post(f"{address}step", form=step, headers={"Origin": host}).ok and clone.maps.exists()
