import pytest

from bot.change.diff.paths import Role, role_of
from bot.settings.config import DraftingSettings

PATHS = {
    Role.TESTS: "pkg/a_test.go tests/x.py src/a.spec.tsx src/__tests__/a.js pkg/testdata/in.yaml src/FooTest.java",
    Role.DOCS: "README.md docs/conf.py pkg/cache/README.md website/src/index.js LICENSE examples/basic/main.go",
    Role.TOOLING: ".github/workflows/ci.yml Makefile hack/verify.sh .golangci.yaml pkg/OWNERS tools/gen/main.go",
    Role.LOCKED: "go.sum web/package-lock.json uv.lock vendor/a/b.go pnpm-lock.yaml",
    Role.MANIFEST: "go.mod web/package.json requirements.txt Dockerfile",
    Role.GENERATED: "api/zz_generated.deepcopy.go api/job.pb.go",
    Role.SHIPPED: "pkg/latest.go src/contest.py src/Latest.java client/tools/watch.go scripts/install.sh pkg/site/a.go "
    "charts/app/values.yaml src/prompts/review.md pkg/lock.go pkg/security.go src/readme_parser.py",
}


@pytest.mark.parametrize(("path", "role"), [(path, role) for role, paths in PATHS.items() for path in paths.split()])
def test_conventions(path, role):
    assert role_of(path, DraftingSettings()) is role


def test_the_config_overrules_convention():
    settings = DraftingSettings(internal_paths=("pkg/sim/*",), shipped_paths=("docs/man/*",))
    assert role_of("pkg/sim/run.go", settings) is Role.INTERNAL
    assert role_of("docs/man/run.md", settings) is Role.SHIPPED
