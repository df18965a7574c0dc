"""Writes a release into the changelog and into a draft on GitHub, and keeps what people have edited there."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.changelog.cutting import find_release, renamed
from bot.changelog.document import Changelog
from bot.changelog.editing import refuse_unwritable
from bot.changelog.unreleased import with_unreleased_moved
from bot.local.files import save_text
from bot.local.git import run_git
from bot.model.errors import UserError
from bot.release.forms import form_in
from bot.release.kept import brought_up_to_date, changes_by_git, changes_in, changes_up_to
from bot.release.numbering import package_in
from bot.release.prepared import PreparedRelease
from bot.release.written import Written, digest
from bot.text.versions import tag_key, version_in_tag

Progress = Callable[[str], None]

_MARK = re.compile(r"(?m)(?:\r?\n)?^<!-- relnote:written:1 (\{.*\}) -->\r?$\n?")


def _record_file(changelog: Changelog) -> Path:
    """Give the file in `.git` that records how far this changelog has been written."""
    path = Path(changelog.name)
    places = run_git("rev-parse", "--absolute-git-dir", "--show-prefix", folder=path.parent)
    git_folder, prefix = places.split("\n")[:2]
    return Path(git_folder, f"relnote-{digest(prefix + path.name)}.json")


def reopened(release: PreparedRelease) -> PreparedRelease:
    """Add what this clone has written before. If that has no tag yet, it is this release, whatever its name was."""
    listing, record = release.listing, Written()
    untagged = release.numbering.untagged(listing.changelog, release.span.start)
    if not (untagged and listing.name and release.is_open(listing.name)):
        return release
    with suppress(OSError, UserError):
        record = Written.read(_record_file(listing.changelog).read_bytes())
    record = record if record.scope == release.span.start else Written()
    if tag_key(record.name) == tag_key(untagged[0]) and not find_release(listing.changelog, listing.name):
        release, listing = replace(release, new_name=listing.name), replace(listing, name=record.name)
    is_chosen = record.is_chosen and record.name == listing.name and bool(release.name_reason)
    return replace(release, record=record, listing=replace(listing, is_open=True), is_name_chosen=is_chosen)


def deliver(release: PreparedRelease, progress: Progress, *, rewrites: bool = False) -> str | None:
    """Write and publish the release as its request asks, and give the draft's URL. A refusal changes nothing."""
    if not release.name:
        raise UserError("The release has no version yet. Name it with --release, such as --release v1.2.0.")
    release.refuse_gap()
    for obstacle in release.obstacles():
        raise UserError(f"{obstacle} Nothing was changed.")
    updated = release.changelog and _changelog_with(release, release.changelog, progress, rewrites=rewrites)
    url = _publish(release, progress) if release.request.publish else None
    if updated:
        changelog, written = updated
        save_text(Path(changelog.name), changelog.text)
        # Without the record, the next run goes by the commits.
        with suppress(OSError, UserError):
            _record_file(changelog).write_text(written.model_dump_json(), "utf-8")
    return url


def _changelog_with(
    release: PreparedRelease, changelog: Changelog, progress: Progress, *, rewrites: bool
) -> tuple[Changelog, Written]:
    """Give the changelog with the release. A release that it has, and that has no tag yet, is brought up to date.

    With `rewrites`, it is laid out afresh if nobody has edited it.
    """
    name, found = release.name or "", find_release(changelog, release.listing.name or "")
    # Entries that are taken from Unreleased are on record nowhere else.
    is_ours, changes = not release.unreleased or release.listing.takes_entries, changes_in(release)
    if found and found in changelog and release.is_open(name):
        refuse_unwritable(changelog)
        form = release.file_form
        is_ours = is_ours and release.record.digest == digest(changelog.text_of(found.body))
        known = changes_by_git(release, found, form)
        changelog, found = with_unreleased_moved(changelog, found)
        if is_ours and rewrites:
            changelog = changelog.edited([(found.body, release.body(form).rstrip("\n").split("\n"))])
        else:
            changelog, changes = brought_up_to_date(changelog, found, release, form, known, progress)
        changelog = renamed(changelog, changelog.at(found.lines.start)[0], name) if release.new_name else changelog
    else:
        changelog = release.added_to(changelog)
    found = find_release(changelog, name)
    return changelog, Written(
        changes=changes,
        name=name,
        is_chosen=release.is_name_chosen,
        scope=release.span.start,
        digest=digest(changelog.text_of(found.body)) if found and is_ours else "",
    )


def _publish(release: PreparedRelease, progress: Progress) -> str:
    """Create the draft release or bring it up to date, and give its URL."""
    from bot.github.bulk import open_bulk
    from bot.github.drafts import Draft, save_draft

    name, span, request = release.name or "", release.span, release.request
    shas = {commit.sha for commit in span.commits}
    scope = "" if version_in_tag(request.tip) else f"{span.start}..{request.tip}"

    def is_ours(draft: Draft) -> bool:
        """Tell whether a draft is of this package and this branch."""
        theirs = _record_in(draft.body).scope
        is_same_name = tag_key(draft.tag_name) == tag_key(name)
        if package_in(draft.tag_name) != package_in(name) or not (is_same_name or release.is_open(draft.tag_name)):
            return False
        return draft.target_commitish in shas or (theirs == scope if theirs and scope else is_same_name)

    def updated(draft: Draft | None) -> Draft:
        """Make the draft anew if nobody has edited it, and otherwise add to it."""
        old = draft or Draft(name, name, "", "")
        written, text = _record_in(old.body), _MARK.sub("", old.body)
        follows = request.release_name or not draft or (written.is_chosen and written.name == old.tag_name)
        tag, changes, fresh = name if follows else old.tag_name, changes_in(release), release.description()
        # What a map had changed would be lost with a run that has no maps.
        is_untouched = written.digest == digest(text) and (release.maps or not any(written.changes.values()))
        if is_untouched or not text.strip():
            text = fresh
        else:
            # 0.2.0 left no mark, but aimed the draft at the last commit that it had read.
            known = written.changes if written.name else changes_up_to(release, [old.target_commitish])
            form = form_in(Changelog(""), release.form.settings)
            # A heading with a version may stand above the entries.
            fullest = max(page := Changelog(text), key=lambda part: len(part.entries))
            page, changes = brought_up_to_date(page, fullest, release, form, known, progress)
            text = page.text
        if tag != name:
            progress(f"The draft keeps its tag, {tag}.")
        record = Written(
            changes=changes,
            name=name,
            is_chosen=not request.release_name and tag == name,
            scope=scope or written.scope,
            digest=digest(text) * (text == fresh),
        )
        mark = record.model_dump_json(exclude_defaults=True).replace(">", "\\u003e")
        body = text + "\n" * (not text.endswith("\n")) + f"\n<!-- relnote:written:1 {mark} -->\n"
        return Draft(tag, tag if old.name == old.tag_name else old.name, body, span.end)

    with open_bulk(request.repo or span.repo, progress) as bulk:
        return save_draft(bulk, name, is_ours, updated)


def _record_in(body: str) -> Written:
    """Read the hidden mark of a draft. Without one, the record is empty."""
    found = _MARK.search(body)
    return Written.read(found[1]) if found else Written()
