"""Finds the samples in `stored/`, which has a folder for each release.

That release's own code wrote them, in a checkout of its commit (d860354 for 0.1.0, 4426302 for 0.2.0), against the
stand-in. The clock was years back, so that no stored time is ahead of a test's. They are never edited by hand.

- The databases are dumps from a server that did some work in `scene`, hung on GitHub while more arrived, and was
  killed. The release's store then added the rows that have every field set. DBOS's SQL functions are left out.
- The `.progress` files are from `relnote history import`, which failed after its first page.
- `sign-offs.yml` has the ledger and the check's hidden mark after a maintainer's `/release-note approve`.
- `posts.yml` has what the App left on a pull request.
- `places.yml` and `forms.yml` have configs that `relnote init` wrote, and what `relnote changelog` printed with them.
- `relnote-maps.yaml` and `browser-storage.json` are from the audit's page, used in Chromium on the clone in `desk.yml`.

In the YAML files, `files` is the default branch and `pull` the pull request that the release was given.
"""

from pathlib import Path

import pytest
import yaml

STORED = Path(__file__).with_name("stored")
RELEASES = ("0.1.0", "0.2.0")


def read_sample(name):
    return (STORED / name).read_text(encoding="utf-8")


def for_each_case(name):
    """Run a test with each `case` of a YAML sample."""
    cases = yaml.safe_load(read_sample(name))
    return pytest.mark.parametrize("case", cases.values(), ids=list(cases))
