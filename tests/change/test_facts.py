import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.change.diff.facts import READ_CHARACTERS, Diff
from bot.model.pull import ChangedFile
from bot.settings.config import DraftingSettings
from tests.diffs import changed, go_flag


def facts(*files, cut_short=()):
    return Diff(files, cut_short, DraftingSettings()).facts


def told(*files, **options):
    return [str(fact) for fact in facts(*files, **options)]


DECLARATIONS = [
    ("main.go", 'var depth = flag.Int("max-depth", 4, "Levels, at most.")', "`--max-depth` flag"),
    ("main.go", 'cmd.Flags().StringVarP(&o.Out, "out-dir", "o", "", "Where to write.")', "`--out-dir` flag"),
    ("main.go", 'set.DurationVar(\n\t&o.Wait,\n\t"wait",\n\ttime.Second,\n\t"How long.",\n)', "`--wait` flag"),
    ("main.go", 'fs.Var(&o.Labels, "labels", "Pairs.")', "`--labels` flag"),
    ("main.go", 'app.Flag("web.port", "Port.").Default("80").IntVar(&port)', "`--web.port` flag"),
    ("main.go", '&cli.BoolFlag{\n\tName: "quiet",\n\tUsage: "Say less.",\n},', "`--quiet` flag"),
    (
        "stats.go",
        'NewCounter(prometheus.CounterOpts{\n\tNamespace: ns,\n\tSubsystem: "queue",\n\tName: "drops_total",\n})',
        "`queue_drops_total` metric",
    ),
    ("stats.go", 'meter.Int64Counter("queue.drops")', "`queue.drops` metric"),
    ("features.go", "\tFastSync: {Default: false, PreRelease: featuregate.Alpha},", "`FastSync` feature gate"),
    ("api/v1/job.go", '\tDeadline *int64 `json:"deadline,omitempty"`', "`deadline` field"),
    ("cli.py", 'parser.add_argument("-d", "--max-depth", type=int, default=4)', "`--max-depth` flag"),
    ("cli.py", '@click.option(\n    "--color/--no-color",\n    help="Colour.",\n)', "`--color` flag"),
    ("cli.py", 'flags.DEFINE_string("out_dir", "", "Where.")', "`--out_dir` flag"),
    ("stats.py", 'DROPS = Counter("drops_total", "Dropped jobs.", namespace="queue")', "`queue_drops_total` metric"),
    ("gates.py", 'FAST = FeatureGate("FastSync", stage=Stage.ALPHA, default=False)', "`FastSync` feature gate"),
    ("app/schemas.py", "class Job(BaseModel):\n    deadline: int | None = None", "`deadline` field"),
    ("src/cli.ts", "program.option('-d, --max-depth <n>', 'Levels', '4');", "`--max-depth` flag"),
    ("src/cli.ts", "  .option('max-depth', { type: 'number', default: 4 })", "`--max-depth` flag"),
    ("src/run.ts", "    'dry-run': Flags.boolean({description: 'Try.'}),", "`--dry-run` flag"),
    ("src/stats.ts", "new client.Gauge({\n  name: 'queue_depth',\n  help: 'Jobs.',\n});", "`queue_depth` metric"),
    ("src/features.ts", "  fastSync: { stage: 'alpha', default: false },", "`fastSync` feature gate"),
    ("src/client.ts", "export interface ClientOptions {\n  timeout?: number;\n}", "`timeout` field"),
]


@pytest.mark.parametrize(("sign", "verb"), [("+", "adds"), ("-", "removes")])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("path", "code", "thing"), DECLARATIONS)
def test_declarations(path, code, thing, sign, verb, line_end):
    patch = line_end.join(["@@ -1 +1 @@", *(sign + line for line in code.split("\n")), ""])
    assert told(ChangedFile(path, patch=patch)) == [f"{verb} the {thing}"]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("main.go", 'log.Info("done", zap.String("name", name), attribute.Int("tries", 3))'),
        ("main.go", 'value, _ := cmd.Flags().GetString("name")'),
        ("main.go", '// fs.IntVar(&n, "tries", 3, "Tries.")'),
        ("main_test.go", 'flag.Int("tries", 3, "Tries.")'),
        ("vendor/x/main.go", 'flag.Int("tries", 3, "Tries.")'),
        ("hack/gen/main.go", 'flag.Int("tries", 3, "Tries.")'),
        ("pkg/cache/entry.go", '\tHits int `json:"hits"`'),
        ("pkg/pods.go", '\tNamespace: "default",\n+\tName: "worker",'),
        ("words.py", 'letters = Counter("abracadabra")'),
        ("cli.py", 'parser.add_argument("path")'),
        ("api/views.py", "def view(\n+    request: Request,\n+):"),
        ("src/view.ts", "export interface Props {\n+  title: string;"),
        ("limits.go", "const DefaultDepth = 4"),
    ],
)
def test_lookalikes_are_no_facts(path, line):
    assert told(changed(path, "+" + line)) == []


@pytest.mark.parametrize(
    ("path", "line", "name", "old", "new"),
    [
        ("main.go", 'fs.IntVar(&n, "tries", {}, "Tries.")', "--tries", "3", "5"),
        ("cli.py", 'parser.add_argument("--mode", default="{}")', "--mode", "fast", "safe"),
        ("cli.ts", "  .option('--port <n>', 'Port', {})", "--port", "80", "8080"),
        ("limits.py", "DEFAULT_DEPTH = {}", "DEFAULT_DEPTH", "4", "8"),
        ("go.mod", "\tgithub.com/acme/yaml/v3 {}", "github.com/acme/yaml/v3", "v3.0.1", "v3.1.0"),
        ("go.mod", "go {}", "go", "1.22.1", "1.23.0"),
        ("requirements.txt", "urllib3[socks]=={}", "urllib3", "2.1.0", "2.2.1"),
        ("pyproject.toml", '    "httpx>={}",', "httpx", "0.26", "0.27"),
        ("web/package.json", '    "@acme/ui": "^{}",', "@acme/ui", "1.2.3", "2.0.0"),
        ("Dockerfile", "FROM alpine:{} AS base", "alpine", "3.19", "3.20"),
        ("pkg/images.go", '\tDefaultRedisVersion = "{}"', "redis", "7.2.1", "7.2.4"),
    ],
)
def test_changed_values(path, line, name, old, new):
    found = facts(changed(path, f"-{line.format(old)}\n+{line.format(new)}"))
    assert [(it.thing.name, it.old, it.thing.value) for it in found] == [(name, old, new)]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("go.mod", "\tgithub.com/acme/yaml v1.{}.0 // indirect"),
        ("package.json", '  "version": "1.{}.0",'),
        ("requirements-dev.txt", "pytest==8.{}.0"),
        ("main.go", 'fs.IntVar(&n, "tries", limit{}, "Tries.")'),
        ("main.go", 'fs.IntVar(&n, "tries", 3, "Tries, take {}.")'),
    ],
)
def test_changes_that_are_no_news(path, line):
    assert told(changed(path, f"-{line.format(1)}\n+{line.format(2)}")) == []


def test_a_default_on_a_line_of_its_own_belongs_to_the_flag_above():
    patch = ' @click.option(\n     "--wait",\n-    default=5,\n+    default=30,\n )'
    (fact,) = facts(changed("cli.py", patch))
    assert (str(fact), fact.old, fact.thing.value) == ("changes the default of the `--wait` flag", "5", "30")


def test_a_duration_reads_as_a_user_types_it():
    (fact,) = facts(go_flag("-", "wait", "30*time.Second"), go_flag("+", "wait", "time.Minute", path="b.go"))
    assert (fact.old, fact.thing.value) == ("30s", "1m")


def test_a_versioned_gate_has_the_stage_of_its_last_spec():
    patch = (
        " \tFastSync: {\n"
        ' \t\t{Version: version.MustParse("1.3"), Default: false, PreRelease: featuregate.Alpha},\n'
        '+\t\t{Version: version.MustParse("1.4"), Default: true, PreRelease: featuregate.Beta},\n'
        " \t},\n \tSlowSync: {\n"
        ' \t\t{Version: version.MustParse("1.3"), Default: false, PreRelease: featuregate.Alpha},'
    )
    (fact,) = facts(changed("features.go", patch))
    assert (str(fact), fact.thing.stage, fact.thing.value) == ("promotes the `FastSync` feature gate", "beta", "true")


def test_a_field_knows_its_type_from_the_hunk_heading():
    (fact,) = facts(changed("apis/v1/types.go", '+\tPaused bool `json:"paused"`', heading="type JobSpec struct {"))
    assert fact.thing.owner == "JobSpec"


def test_deprecating_a_flag_does_not_add_or_remove_it():
    line = '\tfs.MarkDeprecated("tries", "use --retries")'
    assert told(changed("a.go", "+" + line)) == ["deprecates the `--tries` flag"]
    assert told(changed("a.go", "-" + line)) == []


def test_the_same_help_text_marks_a_renaming():
    (fact,) = facts(go_flag("-", "tries"), go_flag("+", "retries", path="b.go"))
    assert (str(fact), fact.old) == ("renames the `--retries` flag", "--tries")


def test_a_flag_that_moves_or_changes_its_form_is_not_removed():
    assert told(go_flag("-", "tries"), go_flag("+", "tries", path="pkg/options.go")) == []
    assert told(go_flag("-", "tries"), changed("names.go", '+const triesFlag = "tries"')) == []


@pytest.mark.parametrize("cut", ["files", "patches"])
def test_nothing_is_called_added_or_removed_when_part_of_the_diff_is_unread(cut):
    assert told(go_flag("-", "tries"), go_flag("+", "depth", purpose="Levels.", path="b.go"), cut_short=(cut,)) == []


def test_reading_stops_at_the_budget_and_takes_shipped_files_first():
    filler = [changed(f"docs/{n}.md", "+" + "word\n+" * 20_000) for n in range(12)]
    diff = Diff((*filler, go_flag("+", "tries")), (), DraftingSettings())
    assert sum(map(len, diff.patches.values())) <= READ_CHARACTERS
    assert list(map(str, diff.facts)) == ["adds the `--tries` flag"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(DECLARATIONS), max_size=4), st.text('(){}",\\` \n:=', max_size=20))
def test_code_that_is_removed_and_added_again_is_never_news(declarations, noise):
    files = [
        changed(f"{folder}/{path}", "\n".join(sign + line for line in (code + noise).split("\n")))
        for index, (path, code, _) in enumerate(declarations)
        for folder, sign in ((f"old{index}", "-"), (f"new{index}", "+"))
    ]
    assert told(*files) == []
