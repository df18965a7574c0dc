"""The audit's page, used as an editor would use it."""

from dataclasses import replace

import pytest
import yaml
from playwright.sync_api import expect

from bot.changelog.document import Changelog
from bot.model.commit import Commit
from bot.model.ledger import Record, SignOff
from bot.model.pull import Pull, Repo
from bot.release.audit import Audit, reviewed
from bot.release.audit_page import audit_page
from bot.release.changes import Change, Range
from bot.release.listing import Listing
from bot.release.prepared import PreparedRelease
from bot.release.reading import read_accounts
from bot.rules.catalog import load_config
from bot.rules.context import Context
from tests.browser import needs_chromium, open_page
from tests.clones import Clone
from tests.terminal import relnote

pytestmark = [needs_chromium, pytest.mark.slow]

RANGE = ("--from", "v1.0.0")
TYPED = 'Fixed a "hang" on exit: see #123, <b>é</b> \\ 🙂.'
NOTES = {
    1: "add a cache",
    2: "Fixed a hang.",
    3: None,
    4: "Added a secret knob.",
    5: "Added a secret knob.",
    6: "Removed the old parser.",
    7: "fixed a leak",
}


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path / "widgets")
    config = "style: {tense: past, capital: upper, final_period: require}"
    clone.commit("Start", {".github/relnote.yml": config, "CHANGELOG.md": "## [1.0.0] - 2031-01-05\n\n- First.\n"})
    clone.git("tag", "v1.0.0")
    for number, note in NOTES.items():
        block = f"\n\n```release-note\n{note}\n```" if note else ""
        title = f"Change {number}" if note else "Add a dark theme"
        clone.commit(f"{title} (#{number}){block}", {"main.py": f"version = {number}\n"})
    clone.commit("Tidy up", {"main.py": ""})
    return clone


@pytest.fixture
def page():
    with open_page(viewport={"width": 390, "height": 600}) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
        yield page
        assert not faults


def open_audit(page, clone, *more):
    path = clone.root.parent / "audit.html"
    path.write_text(relnote("audit", *RANGE, "--format", "html", *more, folder=clone.root).stdout, encoding="utf-8")
    page.goto("about:blank")
    page.goto(path.as_uri())


def save(page, clone):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(clone.root / "maps.yaml")


def shown(page):
    return page.locator("article:visible").evaluate_all("rows => rows.map(row => row.id).join(' ')")


def test_the_saved_maps_keep_what_only_krel_reads(clone, page):
    others = "datafields:\n  cve: {id: '007', score: 5.2, linkedPRs: [1, 2]}\n  about: |\n    é\n    b\ncommit: abc\n"
    (clone.root / "maps.yaml").write_text(f"pr: 1\n{others}---\npr: 2\n{others}releasenote: {{text: Mended.}}\n")
    open_audit(page, clone, "--maps", "maps.yaml")
    page.locator("#pr-2").get_by_role("button", name="Withhold").click()
    save(page, clone)
    assert list(yaml.safe_load_all((clone.root / "maps.yaml").read_text())) == [
        {"pr": 1, "releasenote": {}, **yaml.safe_load(others)},
        {"pr": 2, "releasenote": {"text": "Mended.", "do_not_publish": True}, **yaml.safe_load(others)},
    ]


def test_corrections_reach_the_changelog(clone, page):
    open_audit(page, clone)
    expect(page.locator("#pr-1 .chosen h3")).to_contain_text("Author's text will be published")
    page.locator("#pr-1").get_by_text("Take the fix").click()
    page.locator("#pr-3").get_by_text("Take the draft").click()
    page.locator("#pr-4").get_by_role("button", name="Withhold").click()
    page.click("#pr-2 .chosen pre")
    page.locator("#pr-2 textarea").fill(TYPED)
    page.reload()
    expect(page.locator("#pr-2 .chosen pre")).to_have_text(TYPED)
    page.check("#with-fixes")
    expect(page.locator("#pr-7 .chosen h3")).to_contain_text("Fixed text will be published")
    save(page, clone)
    page.keyboard.press("p")
    options = (*RANGE, "--maps", "maps.yaml", "--fix")
    printed = relnote("changelog", *options, folder=clone.root)
    assert page.text_content("#source") == printed.stdout and "warning" not in printed.stderr
    assert not page.locator("#rendered b").count()

    relnote("changelog", *options, "--release", "v1.1.0", "--write", folder=clone.root)
    assert [line for line in (clone.root / "CHANGELOG.md").read_text().splitlines() if "(#" in line] == [
        "- Added a cache. (#1)",
        "- Added a dark theme. (#3)",
        "- Removed the old parser. (#6)",
        f"- {TYPED} (#2)",
        "- Fixed a leak. (#7)",
    ]

    # Someone else goes on from the saved file, and what they save still holds it.
    page.evaluate("localStorage.clear()")
    open_audit(page, clone, "--maps", "maps.yaml")
    expect(page.locator("#pr-3")).not_to_contain_text("missing")
    page.locator("#pr-6").get_by_role("button", name="Withhold").click()
    save(page, clone)
    expected = printed.stdout.replace("### Removed\n\n- Removed the old parser. (#6)\n\n", "")
    assert relnote("changelog", *options, folder=clone.root).stdout == expected != printed.stdout


def test_the_keys_and_the_filters(clone, page):
    open_audit(page, clone)
    expect(page.locator("header")).to_contain_text("Read from git alone")
    expect(page.locator("[data-outcome=direct]")).to_contain_text("cannot edit a direct commit")
    page.evaluate("scrollTo(0, 700)")
    expect(page.locator("#save")).to_be_in_viewport()
    page.keyboard.press("n")
    assert (shown(page), page.evaluate("scrollY")) == ("pr-1 pr-3 pr-7", 0)
    page.keyboard.type("jfwz")
    assert (shown(page), page.text_content("#done")) == ("pr-3 pr-7", "1 of 3 done")
    page.keyboard.type("jr")
    page.reload()
    assert shown(page) == "pr-3"
    page.uncheck("[name=todo]")
    for words, found in [("PARSER", "pr-6"), ("published", ""), ("withhold", ""), ("#4", "pr-4 pr-5")]:
        page.fill("[name=words]", words)
        assert shown(page) == found
    assert page.url.endswith("#words=%234")


def test_a_note_needs_a_person_until_its_present_wording_is_signed_off_or_read(page, tmp_path):
    def open_with(*notes):
        config = load_config(preset="kubernetes")
        pulls = {n: Pull(number=n, body=f"```release-note\n{note}\n```") for n, note in enumerate(notes, 1)}
        changes = [Change(pull, (Commit(f"{number:040}"),)) for number, pull in pulls.items()]
        span, shared = Range(Repo("acme", "widgets"), changes), Context(Pull(), config)
        listing = Listing(Changelog(""))
        release = PreparedRelease(span, shared, listing, read_accounts(span, shared, listing, {}), project="widgets")
        first, second = map(reviewed, release.accounts)
        signed = Record(sign_off=SignOff("editor", first.account.context.notes.digest))
        rows = [replace(first, record=signed), replace(second, record=Record())]
        (tmp_path / "audit.html").write_text(audit_page(Audit(release, rows), ""), encoding="utf-8")
        page.goto("about:blank")
        page.goto((tmp_path / "audit.html").as_uri() + "#todo=1")

    open_with("add a cache", "Fixed a hang.")
    assert shown(page) == "pr-2"
    page.keyboard.type("jr")
    expect(page.locator("#empty")).to_have_text("Nothing needs a person.")
    open_with("add a cache", "Fixed a crash.")
    expect(page.locator("#pr-2 .stale")).to_be_visible()


def test_the_preview_has_the_unreleased_section_as_it_stands(page, tmp_path):
    def changelog(*entries):
        listed = "".join(f"- {entry}\n" for entry in entries)
        return {"CHANGELOG.md": f"## Unreleased\n\n### Mended\n\n{listed}\n## 1.0.0\n\n- First.\n"}

    clone = Clone(tmp_path / "widgets")
    config = "notes: {origins: [changelog]}\nchangelog: {path: CHANGELOG.md, heading: '## {version}'}"
    clone.commit("Start", {".github/relnote.yml": config, **changelog("Fix an old fault.")})
    clone.git("tag", "v1.0.0")
    clone.commit("Leak (#1)", changelog("Fix an old fault.", "Fix a leak. (#1)"))
    clone.commit("Hang (#2)", changelog("Fix a hang. (#2)", "Fix an old fault.", "Fix a leak. (#1)"))
    open_audit(page, clone)
    page.keyboard.type("je")
    page.locator("textarea").fill("Stop a leak.")
    save(page, clone)
    page.check("[name=preview]", force=True)
    printed = relnote("changelog", *RANGE, "--maps", "maps.yaml", folder=clone.root).stdout
    assert page.text_content("#source") == printed and "- Stop a leak. (#1)" in printed
