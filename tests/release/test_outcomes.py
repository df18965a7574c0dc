import pytest

from bot.changelog.document import Changelog
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.origins.maps import read_maps
from bot.release.changes import Range, find_changes
from bot.release.entry import Entry, entries_of
from bot.release.listing import Listing
from bot.release.maps import applied, map_warnings
from bot.release.reading import read_accounts
from bot.release.settling import settle
from bot.rules.catalog import load_config
from bot.rules.context import Context

CONFIG = "preset: kubernetes\nexempt: {labels: [internal]}"


def sha(number):
    return f"{number:07x}" + "a" * 33


def pull(number, note=None, text="", **fields):
    body = text if note is None else f"{text}\n\n```release-note\n{note}\n```"
    return Pull(body, number, **{"title": f"Change {number}", "author": f"dev{number}", **fields})


def accounts(*pulls, earlier=(), maps="", commits=(), config=CONFIG):
    commits = [*(Commit(sha(each.number), f"{each.title} (#{each.number})") for each in pulls), *commits]
    changes = find_changes(commits, {sha(each.number): [each] for each in pulls})
    span = Range(Repo("acme", "widgets"), changes, commits, {each.number: each for each in earlier})
    written = read_accounts(span, Context(Pull(), load_config(config)), Listing(Changelog("")))
    return settle(written, read_maps([("map.yaml", maps)] if maps else []))


def unused_maps(maps):
    return map_warnings(maps, accounts(pull(1)), [1], from_json=False)


def outcomes(*pulls, **options):
    return " ".join(account.outcome for account in accounts(*pulls, **options))


def published(*pulls, **options):
    return [(it.text, it.number, *it.authors) for account in accounts(*pulls, **options) for it in account.entries]


@pytest.mark.parametrize(
    ("merged", "outcome", "reason"),
    [
        (pull(1, "Added it."), "published", "has a note"),
        (pull(1, "NONE"), "none", "author gives no note"),
        (pull(1, "", labels=("release-note-none",)), "none", "label"),
        (pull(1), "missing", "no release-note block"),
        (pull(1, ""), "missing", "empty"),
        (pull(1, "TBD"), "missing", "placeholder"),
        (pull(1, "NONE", labels=("kind/deprecation",)), "missing", "kind/deprecation"),
        (pull(1, text="Backport of #99"), "missing", "no note in #99"),
        (pull(1, labels=("internal",)), "exempt", "labels"),
        (pull(1, "Quoted from the dependency.", author="dependabot[bot]"), "exempt", "dependency"),
    ],
)
def test_each_outcome_has_its_reason(merged, outcome, reason):
    [account] = accounts(merged)
    assert (account.outcome, bool(account.entries)) == (outcome, outcome == "published")
    assert reason in account.fate.reason


def test_a_backport_takes_its_parents_notes_kinds_and_authors():
    parents = [pull(1, "Fixed one.", labels=("kind/bug",)), pull(2, "Fixed two."), pull(3, "NONE")]
    [account] = accounts(pull(9, "", "Cherry pick of #1 #2 #3 on release-1.0."), earlier=parents)
    assert [(it.text, it.number, it.authors, it.kinds) for it in account.entries] == [
        ("Fixed one.", 9, ("dev1",), ("bug",)),
        ("Fixed two.", 9, ("dev2",), ()),
    ]
    assert "no note in #3" in account.fate.reason


def test_a_backports_own_note_wins_and_still_credits_the_first_author():
    earlier = [pull(1, "Fixed it."), pull(2, text="Backport of #1")]
    assert published(pull(9, "Fixed it here.", "Backport of #2"), earlier=earlier) == [("Fixed it here.", 9, "dev1")]


def test_backports_that_name_each_other_end():
    assert outcomes(pull(1, text="Backport of #2"), pull(2, text="Backport of #1")) == "missing missing"


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Fixed a hang (#1).", "Fixed a hang."),
        ("Fixed a hang. #1", "Fixed a hang."),
        ("Fixed a hang (#11).", "Fixed a hang (#11)."),
        ("Fixed a hang, as told in #1.", "Fixed a hang, as told in #1."),
        ("Read classes marked @Singleton.", "Read classes marked `@Singleton`."),
        ("Updated @acme/core.", "Updated `@acme/core`."),
    ],
)
def test_a_note_neither_repeats_its_number_nor_mentions_anyone(note, text):
    assert published(pull(1, note)) == [(text, 1, "dev1")]


def test_the_same_words_are_published_once():
    pulls = [
        pull(1, "Fixed it."),
        pull(2, text="Backport of #1"),
        pull(3, "fixed  it"),
        pull(4, "- Fixed it.\n- Added X."),
    ]
    assert outcomes(*pulls) == "published duplicate duplicate published"
    assert published(*pulls) == [("Fixed it.", 1, "dev1"), ("Added X.", 4, "dev4")]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ('Revert "Change 1"', "", "reverted reverted"),
        ('Revert "Change 1 (#1)"', "", "reverted reverted"),
        ('[release-1.0] Revert "Change 1"', "", "reverted reverted"),
        ("Revert #1", "", "reverted reverted"),
        ("Revert #1 (broke the build)", "", "reverted reverted"),
        ("Revert PR #1 - flaky on Windows", "", "reverted reverted"),
        ("Revert #1 for now", "", "reverted reverted"),
        ('Revert "A cache (#1)" until the next release', "", "reverted reverted"),
        ('Revert "A cache" (#1)', "", "reverted reverted"),
        ("Revert the workaround for #1", "", "published published"),
        ("Revert #1 in part", "", "published published"),
        ("Revert the cache", "Reverts Acme/widgets#1", "reverted reverted"),
        ("revert: the cache", "This reverts https://github.example/acme/widgets/pull/1.", "reverted reverted"),
        ("Revert the cache", f"This reverts commit {sha(1)}.", "reverted reverted"),
        ("Revert the cache", "This reverts #1, as it broke the build.", "reverted reverted"),
        ("Revert the cache", "Reverts #1 since it leaks", "reverted reverted"),
        ("Revert the cache", "Reverts [#1](https://github.example/acme/widgets/pull/1)", "reverted reverted"),
        ('Revert "Merge pull request #1 from dev/cache"', "", "reverted reverted"),
        ('Revert #1 "Add a cache"', "", "reverted reverted"),
        ("revert: change 1", "It broke printing.", "reverted reverted"),
        ("revert(cache)!: feat: Change 1", "", "reverted reverted"),
        ("fix(cache): revert #1", "", "reverted reverted"),
        ("Revert the flag", "Reverts #1 as far as the flag goes", "published published"),
        ("Replace the cache", "Reverts #1", "reverted published"),
        ("Revert two", "Reverts #1 and #77", "reverted published"),
        ("Revert an old one", "Reverts #77", "published published"),
        ('Revert "Change 1"', "Reverts other/repo#1", "published published"),
        ('Partially revert "Change 1"', "Reverts #1", "published published"),
        ("Revert the default", "Reverts #1 for Windows only", "published published"),
        ("Discuss", "> Reverts #1\n\n```\nReverts #1\n```", "published published"),
    ],
)
def test_reverts(title, text, expected):
    assert outcomes(pull(1, "Added a cache."), pull(2, "Took it back.", text, title=title)) == expected


@pytest.mark.parametrize("title", ['Revert "Revert "Change 1""', 'Reapply "Change 1"'])
def test_reverting_a_revert_brings_the_note_back(title):
    pulls = [pull(1, "Added a cache."), pull(2, title='Revert "Change 1"'), pull(3, title=title)]
    assert outcomes(*pulls) == "published reverted reverted"


def test_a_note_that_outlives_what_it_reverts_gets_a_warning():
    _, account = accounts(pull(1, "Added a cache."), pull(2, "Replaced the cache.", "Reverts #1"))
    assert account.entries and "It reverts #1" in account.warnings[0]


@pytest.mark.parametrize(
    ("note", "urgent"), [("Moved it.", [True]), ("- Action required: move it.\n- Fixed it.", [True, False])]
)
def test_the_action_required_label_counts_where_the_words_do_not(note, urgent):
    [account] = accounts(pull(1, note, labels=("release-note-action-required",)))
    assert [entry.action_required for entry in account.entries] == urgent


def test_a_change_that_lands_again_is_no_duplicate_of_its_reverted_self():
    pulls = [pull(1, "Added a cache."), pull(2, title="Revert #1"), pull(3, "Added a cache.")]
    assert published(*pulls) == [("Added a cache.", 3, "dev3")]


def test_the_backport_of_a_revert_cancels_the_backport_of_the_change():
    earlier = [pull(1, "Added a cache."), pull(2, "Took it back.", "Reverts #1", title="Revert the cache")]
    backports = [pull(8, text="Backport of #1"), pull(9, text="Backport of #2")]
    assert outcomes(*backports, earlier=earlier) == "reverted reverted"
    assert outcomes(backports[1], earlier=earlier) == "published"


def test_a_revert_pushed_without_a_pull_request_counts():
    undo = Commit(sha(50), f'Revert "Change 1"\n\nThis reverts commit {sha(1)}.', ("0",), "")
    account, _ = accounts(pull(1, "Added a cache."), commits=[undo])
    assert account.fate.reason == f"Reverted by commit {sha(50)[:10]}."
    redo = Commit(sha(51), f"Reapply\n\nThis reverts commit {sha(50)}.", ("0",), "")
    assert outcomes(pull(1, "Added a cache."), commits=[undo, redo]) == "published reverted reverted"


def test_maps_replace_supply_and_withhold():
    maps = """
pr: 1
releasenote: {text: Edited., kinds: [bug], action_required: true}
---
pr: 2
releasenote: {text: Supplied., author: editor}
---
pr: 3
releasenote: {do_not_publish: true}
"""
    edited, supplied, withheld = accounts(
        pull(1, "Own.", labels=("kind/feature",)), pull(2), pull(3, "Own."), maps=maps
    )
    assert [(it.text, it.kinds, it.action_required) for it in edited.entries] == [("Edited.", ("bug",), True)]
    assert [(it.text, it.authors) for it in supplied.entries] == [("Supplied.", ("editor",))]
    assert (withheld.outcome, withheld.entries) == ("none", [])
    assert published(pull(9, text="Backport of #1"), earlier=[pull(1, "Own.")], maps=maps) == [("Edited.", 9, "dev1")]


@pytest.mark.parametrize(("note", "is_stale"), [("As it was.", False), ("Rewritten since.", True), ("NONE", True)])
def test_a_map_for_an_older_note_is_not_applied(note, is_stale):
    maps = 'pr: 1\nreleasenote: {text: Edited.}\npr_body: "Old words\\r\\n```release-note\\r\\nAs it was.\\r\\n```"'
    [account] = accounts(pull(1, note, "New words"), maps=maps)
    assert ("Edited." not in [entry.text for entry in account.entries]) == is_stale == bool(account.obstacles)
    assert all('gives "Edited." for "As it was."' in obstacle for obstacle in account.obstacles)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pr: 1\nreleasenote: {text: [", "map.yaml:2: not valid YAML"),
        ("pr: 1\nreleasenote:\n\ttext: A", "map.yaml:3: not valid YAML: found character"),
        ("pr:\xa01\nreleasenote:\n  text: A", "no-break space"),
        ("pr: #1\nreleasenote: {text: A}", "with no # before it"),
        ("pr: 1\nreleasenote: A", '"releasenote" takes keys'),
        ("pr: 1\nreleasenote: {kinds: bug}", "kinds: Input should be a list"),
        ("pr: one\nreleasenote: {text: A}", "pr: Input should be a valid integer"),
        ("pr: 1\nreleasenote: {txt: A}", 'Did you mean "text"'),
        ("pr: 1\ntext: A", "not a map file"),
        ("", "not a map file"),
        ("pr: 1\nreleasenote: A", "not a valid map"),
        ("pr: 1\nreleasenote: {text: A}\npr: 2\nreleasenote: {text: B}", 'map.yaml:3: "pr" is given twice. Put a'),
        ("pr: 1\r\nreleasenote:\r\n  text: A\r\n  text: B", 'map.yaml:4: "text" is given twice. Keep one'),
        ("pr: 1\nreleasenote:\ntext: A", '"text" belongs under "releasenote"'),
        ("- {pr: 1, releasenote: {text: A}}\n- {pr: 2}", "map.yaml:2: not a map file"),
    ],
)
def test_a_bad_map_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        read_maps([("map.yaml", text)])


def test_a_list_of_maps_is_read_and_none_withholds():
    maps = "- pr: 1\n  releasenote: {text: Edited.}\n- pr: 2\n  releasenote: {text: NONE}"
    assert published(pull(1, "Own."), pull(2, "Other."), maps=maps) == [("Edited.", 1, "dev1")]


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("Fixed the crash in #123 at last.", "#123 at last."),
        ("#123 is fixed.", "#123 is fixed."),
        ("Fixed the crash\r\n    in #123\r\n", "#123"),
        ('"Fixed the crash in #123." #4', None),
        ("|\n    Fixed the crash in #123.", None),
        ("Fixed the crash. # Ask the author.", None),
    ],
)
def test_a_text_that_yaml_cuts_is_reported(text, lost):
    warnings = list(unused_maps(read_maps([("map.yaml", f"pr: 1\nreleasenote:\n  text: {text}")])))
    assert [f'YAML reads "{lost}" as a comment' in it for it in warnings] == ([True] if lost else [])


@pytest.mark.parametrize(
    ("number", "fields", "why"),
    [
        (1, "{text: ''}", "It says what the note already says."),
        (1, "{text: Own.}", "It says what the note already says."),
        (2, "{kinds: [bug]}", "Its author gives no note."),
        (2, "{do_not_publish: true}", "Its author gives no note."),
        (2, "{text: Own.}", None),
        (3, "{text: Edited.}", "Reverted by #4."),
        (1, "{kinds: [bug]}", None),
        (1, "{do_not_publish: true}", None),
    ],
)
def test_a_map_with_no_effect_says_why(number, fields, why):
    pulls = pull(1, "Own."), pull(2, "NONE"), pull(3, "Undone."), pull(4, text="Reverts #3")
    found = accounts(*pulls, maps=f"pr: {number}\nreleasenote: {fields}")
    assert found[number - 1].warnings == ([f"The map has no effect. {why}"] if why else [])


def test_overruled_and_stray_maps_are_named():
    files = [("a.yaml", "pr: 1\nreleasenote: {text: A}"), ("b.yaml", "pr: 1\nreleasenote: {text: B}")]
    maps = read_maps([*files, ("c.yaml", "pr: 7\nreleasenote: {text: NONE}")])
    assert list(unused_maps(maps)) == [
        "#7: Not in this release, so the map is not used.",
        '#1: An earlier map\'s "text" has no effect, since b.yaml:1 sets it again.',
    ]


@pytest.mark.parametrize(("text", "texts"), [(r"One.\n\nTwo.", ["One.", "Two."]), ("Both.", ["Both."])])
def test_a_map_with_a_paragraph_for_each_entry_keeps_them_apart(text, texts):
    [account] = accounts(pull(1, "- First.\n- Second."), maps=f'pr: 1\nreleasenote: {{text: "{text}"}}')
    assert [entry.text for entry in account.entries] == texts


def test_a_tag_in_a_maps_text_gives_its_kind():
    [[override]] = read_maps([("map.yaml", "pr: 1\nreleasenote: {text: '[BUGFIX] Fix a leak.'}")]).values()
    entry = Entry("[FEATURE] Fix a leak.", kinds=("feature",))
    assert applied(override, [entry], load_config(preset="prometheus"))[0].kinds == ("bugfix",)
    assert applied(override, [entry], load_config())[0].kinds == ("feature",)


def test_the_same_words_under_two_types_are_two_notes():
    body = "```release-note:new-resource\nqueue\n```\n```release-note:new-datasource\nqueue\n```"
    [account] = accounts(Pull(body, 1), config='dialect: {markers: ["release-note:{type}"]}')
    assert [entry.kinds for entry in account.entries] == [("new-resource",), ("new-datasource",)]


@pytest.mark.parametrize(("preset", "is_urgent"), [("default", True), ("kubernetes", False)])
def test_a_breaking_mark_makes_an_entry_urgent_unless_the_dialect_says_not(preset, is_urgent):
    config, text = load_config(preset=preset), "Breaking change: Dropped the pager."
    [[override]] = read_maps([("map.yaml", f"pr: 1\nreleasenote: {{text: '{text}'}}")]).values()
    [edited] = applied(override, [Entry("")], config)
    [own] = entries_of(Context(Pull(f"```release-note\n{text}\n```"), config).notes, Pull(), config)
    assert own.action_required == edited.action_required == is_urgent
