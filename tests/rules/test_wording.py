import pytest

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.limits import BODY_BYTES
from bot.model.pull import Pull
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from tests.cases import KUBERNETES, block, context_of, rules_in


def reviewed(text, config="", history=(), template=""):
    pull = Pull(f"````release-note\n{text}\n````")
    context = Context(pull, load_config(config), History(map(EarlierNote, history)), template)
    return review(context)


@pytest.mark.parametrize(
    ("rough", "fixed"),
    [
        ("adds a cache and removes the old index", "Added a cache and removed the old index."),
        ("Add a job to build and deploy the site", "Added a job to build and deploy the site."),
        ("Fix copy and move `File` constructors", "Fixed copy and move `File` constructors."),
        ("Add --a=b[a guide](https://example.com).", "Added --a=b[a guide](https://example.com)."),
        ("Add totals, showing what has moved", "Added totals, showing what has moved."),
        ("Add create and delete verbs", "Added create and delete verbs."),
        ("Adds a cache. Removes the index. Allows reuse.", "Added a cache. Removed the index. Allows reuse."),
        ("Drop the index. Remove your copy.", "Dropped the index. Remove your copy."),
        ("Update docs with the return type", "Updated docs with the return type."),
        ("Reduce memory use in exports", "Reduced memory use in exports."),
        ('Added --name="a b" and __main__.py', 'Added --name="a b" and `__main__.py`.'),
        ("This PR adds a cache", "Added a cache."),
        ("exports are faster (by half)", "Exports are faster (by half)."),
        ("Added [a guide](https://example.com/a_b)", "Added [a guide](https://example.com/a_b)."),
        ("Fixed --max-age=5, MAX_AGE and jobs_total", "Fixed `--max-age=5`, `MAX_AGE` and `jobs_total`."),
        ("Moved spec.maxAge to /etc/acme/acme.conf.", "Moved `spec.maxAge` to `/etc/acme/acme.conf`."),
        ("Fixed Client.close() (and maxAge).", "Fixed `Client.close()` (and `maxAge`)."),
        ("Added the FastPath feature gate.", "Added the `FastPath` feature gate."),
        ("Added the \"strict\" mode to 'acme run --fast'.", "Added the `strict` mode to `acme run --fast`."),
        ("'Fixed the server''s cache.'", "Fixed the server's cache."),
        ('- "fix teh the cache"', "Fixed the cache."),
        ("Moved logs to /var/<name>/log.", "Moved logs to `/var/<name>/log`."),
        ("Added a [guide] (https://example.com).", "Added a [guide](https://example.com)."),
        ("修复 --max-age 导致的启动失败。", "修复 `--max-age` 导致的启动失败。"),
    ],
)
def test_safe_fixes(rough, fixed):
    assert reviewed(rough).fixed == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Support for plugins is now stable.",
        "npm is no longer needed.",
        "go vet passes again.",
        "Upgrades preserve user settings.",
        "Support added for nested groups.",
        "Fix applied to the parser.",
        "Delete requests with no token return 401.",
        "Restore jobs skip empty disks.",
        "Replace mode keeps the owner.",
        "Allow list entries expire after an hour.",
        "Added the nd and te locales.",
        "Workaround: Disable the cache.",
        "Enable with `--cache`.",
        "gRPC calls are retried.",
        "Added GitHub, JavaScript, Node.js, macOS, iOS and x86_64 builds to example.com.",
        "Added read/write and/or TCP/IP checks, e.g. for I/O, in 1.5 seconds.",
        "ACTION REQUIRED: Remove the old index before upgrading.",
        "Remove the old index if you have one.",
        'Changed the message "recieve the the file" to be clearer.',
        "Fixed the typo recieve in the help.",
        "Added `recieve the the <file>` to https://example.com/recieve_it",
        "Added a setting:\n\n```yaml\nmax_age: teh (\n```",
        "Added two things:\n- a cache\n- an index",
        "- Added a cache\n- Added an index",
        "Limited the ratio to [0, 1) for a) reads and b) writes.",
        "Added a <b>bold</b> title.<br>",
        "Finished Phase I of the move.",
        "Ensured that that file is kept.",
        '"Draft" is now shown as "Pending".',
        "Corrige la adresse pour les clients",
        "Deprecated `--a`. It will be removed in the next release.",
        "Removed the `--a` flag. No action required.",
        "Removed a needless lock from the metrics API.",
        "Fixed a crash when the `--a` flag is removed.",
    ],
)
def test_a_good_note_is_left_alone(text):
    found = reviewed(text)
    assert (found.fixed, found.findings) == (text, ())


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Minor fixes and improvements.", "vague-note"),
        ("Fixes #123.", "vague-note"),
        ("https://example.com/issues/123", "vague-note"),
        ("$ make test --verbose\nok some_pkg", "terminal-output"),
        ("Added a cache for reads,", "cut-off"),
        ("Added `--a and --b to the client.", "unbalanced"),
        ("Added a cache (for reads.", "unbalanced"),
        ('Added a "cache for reads.', "unbalanced"),
        ("Added a [guide]().", "broken-link"),
        ("Added a [guide](https://example.com", "broken-link"),
        ("Added a cache.\n\n## Details\n\nIt is small.", "heading"),
        ("Exports failed before this PR.", "this-pr"),
        ("Changed the default timeout to 5 seconds.", "maybe-action-required"),
        ("The `--a` flag has been removed.", "maybe-action-required"),
        ("The `--a` flag is deprecated.", "deprecation-unclear"),
    ],
)
def test_findings_that_only_the_author_can_mend(text, rule):
    found = reviewed(text)
    assert rule in rules_in(found)
    assert found.fixed == text


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("Use a pool for workers.", "Used a pool for workers."),
        ("Remove the lock file before starting it.", "Removed the lock file before starting it."),
        ("Return an error if it is empty.", "Returned an error if it is empty."),
        ("Support nested groups.", "Added support for nested groups."),
        ("Adding a cache.", "Added a cache."),
        ("We added a cache.", "Added a cache."),
        ("The server now retries and logs the error.", "Changed the server to retry and log the error."),
        ("feat(cli): Added a cache.", "cli: Added a cache."),
        ("Fixed a crash while runing.", "Fixed a crash while running."),
    ],
)
def test_a_rewrite_that_needs_judgement_is_only_suggested(text, suggestion):
    found = reviewed(text, KUBERNETES)
    assert (found.fixed, [it.suggestion for it in found.findings]) == (text, [suggestion])


@pytest.mark.parametrize(
    ("text", "rules", "fixed"),
    [
        (
            "Added a check that both limits are equal.Also Added a warning",
            {"sentence-space", "stray-capital", "final-period"},
            "Added a check that both limits are equal. Also added a warning.",
        ),
        (
            "'`kube-proxy`: adds `--peer-config` flag for reading peers.'",
            {"stray-quotes", "past-tense", "capital-letter", "missing-article"},
            "`kube-proxy`: Added the `--peer-config` flag for reading peers.",
        ),
        (
            "Add --quiet to kubectl drain, cordon, label",
            {"past-tense", "code-format", "final-period"},
            "Added `--quiet` to `kubectl drain`, `cordon`, `label`.",
        ),
        (
            "We will no longer restart the agent on each occurance of a timeout",
            {"first-person", "misspelling", "final-period"},
            "We will no longer restart the agent on each occurrence of a timeout.",
        ),
        ("Fixed kubectl get pods -o wide on ARM.", {"code-format"}, "Fixed `kubectl get pods -o wide` on ARM."),
        ("Fixed kubectl get, and apply the limit.", {"code-format"}, "Fixed `kubectl get`, and apply the limit."),
        ("Made kubectl wait for the disk.", {"code-format"}, "Made `kubectl` wait for the disk."),
        ("Made kubectl wait accept a list.", {"code-format"}, "Made `kubectl wait` accept a list."),
        ("[kubelet] Bumped zstd to 1.5.2.", {"version-style", "code-format"}, "[kubelet] Bumped zstd to `v1.5.2`."),
        (
            "Kubelet restarts pods since 1.30, e.g. with TLS 1.3 or a factor of 1.25.",
            {"code-format", "term-spelling", "version-style", "substitution"},
            "`kubelet` restarts Pods since `v1.30`, for example, with TLS 1.3 or a factor of 1.25.",
        ),
    ],
)
def test_kubernetes_style(text, rules, fixed):
    found = reviewed(text, KUBERNETES)
    assert (rules_in(found), found.fixed) == (rules, fixed)


EARLIER = [
    f"Fixed `widgetd` and `widgetctl cache purge` on FreeBSD for the_thing, WorkQueue and `v2.{it}`."
    for it in range(20)
]


@pytest.mark.parametrize(
    ("rough", "fixed"),
    [
        ("widgetd starts faster on freebsd.", "`widgetd` starts faster on FreeBSD."),
        ("Sped up widgetctl cache purge --all runs.", "Sped up `widgetctl cache purge --all` runs."),
        ("Sped up the_thing and the WorkQueue field.", "Sped up the_thing and the WorkQueue field."),
        ("Sped up other_things since v3.1.", "Sped up other_things since `v3.1`."),
    ],
)
def test_earlier_notes_decide_before_shape(rough, fixed):
    assert reviewed(rough, history=EARLIER).fixed == fixed


@pytest.mark.parametrize(
    ("style", "rough", "fixed"),
    [
        ("tense: imperative", "Made a cache and removed the index.", "Make a cache and remove the index."),
        ("tense: imperative", "Removed flags are rejected.", "Removed flags are rejected."),
        ("tense: free", "This PR adds a cache.", "Adds a cache."),
        ("capital: lower, final_period: forbid", "Added a cache.", "added a cache"),
        ("final_period: forbid", "Added a cache. It is small.", "Added a cache. It is small."),
        ("versions: bare", "Updated zstd to v1.5.2.", "Updated zstd to 1.5.2."),
        ("accept: [recieve, max_age]", "Added recieve and max_age.", "Added recieve and max_age."),
        ("prefixes: [CLI]", "cli: Added a cache.", "CLI: Added a cache."),
        ("substitutions: {master: main}", "Master is master, not a/master.", "Main is main, not a/master."),
        ("substitutions: {old_name: new_name}", "Added old_name.", "Added `new_name`."),
        ("substitutions: {modules: Go modules}", "Added modules.", "Added Go modules."),
        ("substitutions: {'(a+)+$': b}", "Added aaaa and (a+)+$ too.", "Added aaaa and b too."),
    ],
)
def test_a_projects_own_style(style, rough, fixed):
    assert reviewed(rough, f"style: {{{style}}}").fixed == fixed


def test_wording_is_checked_up_to_a_limit_for_all_notes_together():
    notes = [f"Add cache {number}." + " It is small." * 600 for number in range(4)]
    found = review(context_of("\n".join(map(block, notes))))
    assert [f"Added cache {number}." in found.fixed for number in range(4)] == [True, True, False, False]
    (unchecked,) = (it for it in found.findings if it.rule == "unchecked-text")
    assert (unchecked.line, "20,000 characters" in unchecked.message) == (8, True)


def test_a_fix_that_would_not_fit_in_the_description_is_only_reported():
    found = review(context_of(f"{block('Add a cache')}\n".ljust(BODY_BYTES, "x")))
    assert (found.fixed, rules_in(found)) == ("Add a cache", {"past-tense", "final-period"})


def test_a_line_of_the_repositorys_template_is_noticed():
    line = "Tell operators how to roll this out."
    assert rules_in(reviewed(f"Added a cache.\n{line}", template=f"## Note\r\n{line}\r\n")) == {"template-text"}


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (block("Added a cache.") + "\n" + block("Added an index."), "only the first block"),
        (f"<!--\n{block('Example.')}\n-->\n" + block("Added a cache."), "earlier block or example"),
        (block("Added a cache.", "release-note "), "no space"),
        ("````release-note\nAdded a cache:\n```\na: b\n```\n````", "cut this note"),
        ("```release-note\nAdded a cache.\n  ```", "closing fence"),
        (block("Added a cache.").replace("\n", "\r\n") + "\r\n" + block("", "docs"), None),
    ],
)
def test_blocks_that_prow_or_krel_would_lose(body, reason):
    messages = [it.message for it in review(context_of(body, KUBERNETES)).findings if it.rule == "lost-by-prow"]
    assert [reason in message for message in messages] == ([True] if reason else [])


def test_the_questions_of_a_template_come_from_the_config():
    note = "Added a cache.\nSpecial notes for your reviewer: none."
    assert "template-text" in rules_in(reviewed(note, "preset: kubernetes"))
    assert "template-text" not in rules_in(reviewed(note))
