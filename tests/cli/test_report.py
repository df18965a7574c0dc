"""The audit's page, as its reader would use it."""

import json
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


def rescued(page, **work):
    """The maps that the page offers once the browser holds this work, by pull request."""
    stored = {f"relnote:widgets:{name.removeprefix('pr')}": json.dumps(value) for name, value in work.items()}
    page.evaluate("work => Object.assign(localStorage, work)", stored)
    page.reload()
    with page.expect_download() as download:
        page.click("#save")
    return download.value.path().read_text()


def shown(page):
    return page.locator("article:visible").evaluate_all("rows => rows.map(row => row.id).join(' ')")


def test_old_work_goes_on_top_of_the_maps_and_repeats_none_of_them(clone, page):
    (clone.root / "maps.yaml").write_text(
        "pr: 1\nreleasenote: {text: Cached.}\n---\npr: 2\nreleasenote: {text: NONE}\n"
    )
    open_audit(page, clone, "--maps", "maps.yaml")
    work = rescued(page, pr2={"text": "Mended \x85 it.", "withheld": False, "seen": NOTES[2]})
    expect(page.locator("#old-work")).to_contain_text("--maps maps.yaml --maps relnote-browser-maps.yaml")
    (clone.root / "work.yaml").write_text(work)
    printed = relnote("changelog", *RANGE, "--maps", "maps.yaml", "--maps", "work.yaml", folder=clone.root).stdout
    assert "Cached." in printed and "Mended" in printed
    assert yaml.safe_load(work)["releasenote"] == {"text": "Mended \x85 it.", "do_not_publish": False}


def test_old_work_is_offered_for_repeats_changed_notes_and_other_ranges(clone, page):
    open_audit(page, clone)
    expect(page.locator("#old-work")).to_be_hidden()
    maps = rescued(
        page,
        pr2={"text": "Mended a hang.", "seen": "Fixed a stall."},
        pr4={"withheld": True, "seen": NOTES[4]},
        pr6={"seen": NOTES[6]},
        pr99={"text": "Added a pager.", "seen": ""},
    )
    (clone.root / "maps.yaml").write_text(maps)
    printed = relnote("changelog", *RANGE, "--maps", "maps.yaml", folder=clone.root)
    assert [each["pr"] for each in yaml.safe_load_all(maps)] == [2, 4, 5, 99]
    assert "knob" not in printed.stdout and 'the author now has "Fixed a hang."' in printed.stderr


def test_the_filters(clone, page):
    open_audit(page, clone)
    expect(page.locator("header")).to_contain_text("Git keeps few descriptions")
    page.check("[name=todo]")
    page.reload()
    assert shown(page) == "pr-1 pr-3 pr-7"
    page.uncheck("[name=todo]")
    for words, found in [("PARSER", "pr-6"), ("published", ""), ("#4", "pr-4 pr-5")]:
        page.fill("[name=words]", words)
        assert shown(page) == found
    assert page.url.endswith("#words=%234")


def test_a_note_needs_a_person_until_its_present_wording_is_signed_off(page, tmp_path):
    def open_with(*notes):
        config = load_config(preset="kubernetes")
        pulls = {n: Pull(number=n, body=f"```release-note\n{note}\n```") for n, note in enumerate(notes, 1)}
        changes = [Change(pull, (Commit(f"{number:040}"),)) for number, pull in pulls.items()]
        span, shared = Range(Repo("acme", "widgets"), changes), Context(Pull(), config)
        listing = Listing(Changelog(""))
        release = PreparedRelease(span, shared, listing, read_accounts(span, shared, listing), project="widgets")
        first, second = map(reviewed, release.accounts)
        signed = Record(sign_off=SignOff("editor", first.account.context.notes.digest))
        rows = [replace(first, record=signed), replace(second, record=Record())]
        (tmp_path / "audit.html").write_text(audit_page(Audit(release, rows), ""), encoding="utf-8")
        page.goto("about:blank")
        page.goto((tmp_path / "audit.html").as_uri() + "#todo=1")

    open_with("add a cache", "Fixed a hang.")
    assert shown(page) == "pr-2"
