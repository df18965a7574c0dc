"""The diff as evidence, and the line between a fix and a suggestion."""

import pytest

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import ChangedFile, Pull
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context

NO_NAMES = [f"Fixed problem {number}." for number in range(60)]


def record(*, code, plain):
    """Accepted notes, of which every `plain`-th with a name leaves it plain."""
    named = [f"Added max_{n}." if plain and n % plain == plain - 1 else f"Added `max_{n}`." for n in range(code)]
    return named + NO_NAMES


def reviewed(text, code="", path="src/pool.py", history=(), config=""):
    lines = code.split("\n")
    patch = f"@@ -0,0 +1,{len(lines)} @@\n" + "\n".join(f"+{line}" for line in lines)
    pull = Pull(f"````release-note\n{text}\n````", files=(ChangedFile(path, patch=patch),) if code else ())
    return review(Context(pull, load_config(config), History(map(EarlierNote, history))))


def rules(verdict):
    return [finding.rule for finding in verdict.findings]


@pytest.mark.parametrize(
    ("code", "fixed"),
    [
        ("class RetryBudget:", "Added `RetryBudget` for uploads."),
        ("pub struct Lease {", "Fixed a leak in `Lease` on exit."),
        ("pub fn close(&self) {", "Fixed a hang in `Pool::close`."),
        ("def reindex(store):", "Fixed a hang in `reindex`."),
        ('f.Int("pool.max-idle", 3, "How many stay.")', "Added `-pool.max-idle`."),
        ("wait(idle_time)", "Fixed `idle_time` and also `retry_time`."),
    ],
)
def test_names_in_the_diff_get_backticks_where_most_notes_have_them(code, fixed):
    text, mostly = fixed.replace("`", ""), record(code=24, plain=4)
    assert reviewed(text, code, history=mostly).fixed == fixed
    assert reviewed(text, history=mostly).fixed == text
    assert reviewed(text, code, history=record(code=24, plain=1)).fixed == text
    assert reviewed(text, code, config="style: {backticks: free}").fixed == text


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ("# Works with NetBox", "src/pool.py"),
        ("connect()  // to NetBox", "src/pool.go"),
        ('log("cannot reach NetBox")', "src/pool.py"),
        ("    This talks to NetBox and waits.", "src/pool.py"),
        ("NetBox", "docs/guide.md"),
        ("note: NetBox", ".chloggen/netbox.yaml"),
    ],
)
def test_prose_and_the_notes_own_file_are_no_evidence(code, path):
    config = "preset: chloggen\nnotes: {origins: [description, files]}"
    assert "`NetBox`" not in reviewed("Added support for NetBox.", code, path, config=config).fixed


@pytest.mark.parametrize(
    ("code", "text", "fixed"),
    [
        ("debug_assert!(ok);", "Removed a debug_assert! from the pool.", "Removed a `debug_assert!` from the pool."),
        ("debug_assert!(ok);", "Removed a debug_assert!, at last.", "Removed a `debug_assert!`, at last."),
        ("idle_time = 3", "Added idle_time! gRPC uses it.", "Added idle_time! gRPC uses it."),
        ("idle_time = 3", "Added the [idle_time] section.", "Added the [idle_time] section."),
        ("enable(MSC4354)", "Added support for MSC4354.", "Added support for MSC4354."),
    ],
)
def test_backticks_hold_a_whole_name_and_nothing_else(code, text, fixed):
    assert reviewed(text, code, history=record(code=40, plain=0), config="style: {tense: free}").fixed == fixed


def test_an_opening_verb_is_not_taken_for_the_type_of_that_name():
    history = [f"Made pool {number} `Sync`." for number in range(40)]
    assert (
        reviewed("Sync pools on exit.", history=history, config="style: {tense: free}").fixed == "Sync pools on exit."
    )
    assert reviewed("Made the lease Sync.", history=history).fixed == "Made the lease `Sync`."


def test_a_word_that_code_happens_to_use_stays_a_word():
    text = "Fixed the pool size on Linux."
    assert reviewed(text, "def pool(size): return Linux").fixed == text


@pytest.mark.parametrize("code", ["recieve(socket)", "def on_recieve():", 'option("recieve")'])
def test_a_word_of_the_code_is_spelt_rightly(code):
    assert "misspelling" not in rules(reviewed("Fixed a hang when peers recieve data.", code))


def test_a_comment_can_be_misspelt_too():
    assert "receive" in reviewed("Fixed a hang when peers recieve data.", "# peers recieve data").fixed


@pytest.mark.parametrize(
    "text",
    [
        "Synopsys licence files are now found on Windows.",
        "Added support for synopsys.",
        "Updated recieve to 1.2.",
        "Removed the recieve package.",
    ],
)
def test_what_may_be_a_name_is_only_queried(text):
    verdict = reviewed(text)
    assert verdict.fixed == text
    assert [it.rule for it in verdict.findings if it.suggestion] == ["misspelling"]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("Upated the parser.", "Updated the parser."),
        ("Fixed the enviroment of hooks.", "Fixed the environment of hooks."),
        ("Fixed the scanner for classes marked @Singleton.", "Fixed the scanner for classes marked `@Singleton`."),
        ("Fixed parsing of the <rollback/> element.", "Fixed parsing of the `<rollback/>` element."),
        ("Fixed parsing of </rollback> and <xsl:if>.", "Fixed parsing of `</rollback>` and `<xsl:if>`."),
        ("Add paging to '-h' and '--help'", "Added paging to `-h` and `--help`."),
        ("Add paging to -h and --help", "Added paging to `-h` and `--help`."),
        ("Renamed max_age to age.", "Renamed `max_age` to `age`."),
        ("Moved from 'auto' to 'max_speed'.", "Moved from `auto` to `max_speed`."),
        ("Fixed PayPal and max_age.", "Fixed PayPal and `max_age`."),
        ("Added the 'fast' and 'slow' modes.", "Added the `fast` and `slow` modes."),
    ],
)
def test_sure_fixes(text, fixed):
    assert reviewed(text).fixed == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Fixed a hang in the importer. (#25)",
        "Fixed a hang in the importer. Thanks to @contributor and @another.",
        "Fixed a hang in the importer. (@contributor)",
        "Fixed mail to admin@example.com.",
        "Added a line break<br/> to the footer.",
    ],
)
def test_right_notes_get_no_finding(text):
    assert rules(reviewed(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Support matrix for arm64 hosts",
        "Retry limit for uploads",
        "Support nested groups",
        "Update checker for plugins",
        "Upgrade path for old clusters",
        "Skip links for screen readers",
        "Export to CSV",
    ],
)
def test_a_fix_never_rewords(text):
    assert reviewed(text).fixed == f"{text}."


@pytest.mark.parametrize(
    "text",
    ["Add or remove members.", "Add a cache; drop the index.", "requests is no longer needed.", "pandas 2.0 works."],
)
def test_a_doubtful_opening_is_a_suggestion(text):
    verdict = reviewed(text)
    assert verdict.fixed == text and any(it.suggestion for it in verdict.findings)


def test_a_dotted_name_of_the_code_is_not_two_sentences():
    assert reviewed("Fixed query.In for lists.", "query.In(ids)").fixed == "Fixed `query.In` for lists."


def test_a_generic_call_is_not_cut_in_two():
    assert reviewed("Fixed errors from lookup<T>() in lists.").fixed == "Fixed errors from `lookup<T>()` in lists."


def test_an_at_word_is_not_cut_in_two():
    verdict = reviewed("Fixed methods marked @Retry(3).")
    assert rules(verdict) == ["at-mention"] and "`" not in verdict.fixed


def test_a_credit_before_an_entrys_details_is_no_at_word():
    details = "* It keeps its place when the window is resized, and when the list of results is loaded again."
    text = f"Fixed the pager. [#5](https://github.com/acme/widgets/pull/5) @contributor\n{details}"
    assert "at-mention" not in rules(reviewed(text))


def test_at_words_stay_where_the_project_mentions_people():
    history = [f"Merged the parser that @user{number} wrote." for number in range(3)]
    assert rules(reviewed("Added the pager that @contributor wrote.", history=history)) == []


def test_an_at_word_of_the_diff_gets_one_finding():
    assert rules(reviewed("Fixed classes marked @Singleton.", "@Singleton", "src/Pool.java")) == ["at-mention"]


@pytest.mark.parametrize(
    ("text", "tense", "fixed"),
    [
        ("Added and removed items.", "imperative", "Added and removed items."),
        ("Added a cache and removed old flags.", "imperative", "Added a cache and removed old flags."),
        ("Fix a crash and update docs.", "past", "Fix a crash and update docs."),
        ("Fix a crash and update the docs.", "past", "Fixed a crash and updated the docs."),
        ("Add a way to list and update jobs.", "past", "Added a way to list and update jobs."),
    ],
)
def test_a_fix_changes_both_verbs_or_neither(text, tense, fixed):
    assert reviewed(text, config=f"style: {{tense: {tense}}}").fixed == fixed


def test_a_participle_that_describes_a_thing_is_no_tense():
    assert rules(reviewed("Nested server-only folders.", config="style: {tense: imperative}")) == []


def test_a_name_that_goes_either_way_gets_backticks_only_along_with_another():
    uses = [f"Read {name} once." for name in ["`pool_size`"] * 3 + ["pool_size"] * 2]
    history, code = uses + record(code=24, plain=4), "pool_size = max_idle"
    assert reviewed("Doubled pool_size.", code, history=history).fixed == "Doubled pool_size."
    assert reviewed("Tied pool_size to max_idle.", code, history=history).fixed == "Tied `pool_size` to `max_idle`."


COMMANDS = [f"Fixed `widget {name}` with `--{name}-all`." for name in ["version", "build", "commit", "init"] * 5]


@pytest.mark.parametrize(
    "fixed",
    [
        "Fixed a project that pins a widget version.",
        "Fixed the check of widget version 9.",
        "Sped up a fresh widget build.",
        "Made widget commit the lock file.",
        "Fixed a crash in `widget build`.",
        "Fixed the `widget version` command.",
        "Fixed a hang of the `widget init` wizard.",
        "Fixed `widget version --json`.",
    ],
)
def test_a_command_gets_backticks_only_where_it_cannot_be_prose(fixed):
    assert reviewed(fixed.replace("`", ""), history=COMMANDS).fixed == fixed


@pytest.mark.parametrize(
    ("code", "fixed"),
    [
        ("class RetryBudget: Lease", "Fixed `RetryBudget` and `Lease`."),
        ("class RetryBudget:", "Fixed RetryBudget and PayPal."),
        ("def gcpool():", "Fixed `gcpool`, `mkpool` and `rmpool`."),
        ("", "Added `-F`, `-q` and `--file`."),
        ("class Packages:", "Fixed uploads to GitHub Packages."),
        ("typos = README", "Fixed typos in the README."),
        ("idle_time = 3", "Made `idle_time` _really_ optional."),
    ],
)
def test_like_names_all_get_backticks_or_none_does(code, fixed):
    history = [*record(code=40, plain=0), "Ran `typos` on the `README`."]
    assert reviewed(fixed.replace("`", ""), code, history=history).fixed == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Allow lists accept wildcards.",
        "Fix versions are now sorted by date.",
        "Fix versions sort by date.",
        "Drop zones highlight on hover.",
        "Upgrade guide covers Windows.",
        "Update checks run once a day.",
        "Change streams resume after a failover.",
        "Changes sync across tabs.",
        "Make targets are documented.",
        "Added support for and and or in filters.",
        "Added short cuts to AND and OR.",
        "Fixed fixed positioning.",
        "Added the precice adapter.",
        "Fixed the order of nodes in astroid.",
        "Improved canonicalizations for utilities.",
        "Escaped the template name. :issue:`92`, :ghsa:`aaaa-bbbb-cccc`",
        "Fixed a leak. ([#5](https://example.com/5)) **@contributor**",
        "Added a pager by @contributor and @another in the summer.",
    ],
)
def test_no_fix_touches_what_may_be_a_noun_a_name_or_a_finished_sentence(text):
    assert reviewed(text).fixed == text


@pytest.mark.parametrize("text", ["Deleted files stay in the trash.", "Enabled plugins load in order."])
def test_a_participle_before_a_subject_is_not_made_an_order(text):
    assert reviewed(text, config="style: {tense: imperative}").fixed == text


def test_the_full_stop_follows_a_closing_name_in_angle_brackets():
    assert reviewed("Add <Toolbar> to <Shell>").fixed == "Added `<Toolbar>` to `<Shell>`."


def test_no_fix_takes_the_backticks_from_a_prefix():
    text = "`pool`: Fixed a leak."
    verdict = reviewed(text, config="style: {prefix_markup: plain}")
    assert (verdict.fixed, [finding.suggestion for finding in verdict.findings]) == (text, ["pool: Fixed a leak."])


def test_a_program_that_is_let_do_something_is_no_command():
    history = [*record(code=30, plain=0), *(f"Fixed `npm run` on exit {n}." for n in range(3))]
    assert reviewed("Fixed a hang in npm run.", history=history).fixed == "Fixed a hang in `npm run`."
    assert reviewed("Let npm run scripts in parallel.", history=history).fixed == "Let npm run scripts in parallel."
