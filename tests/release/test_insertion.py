import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.errors import UserError
from bot.release.entry import Entry
from bot.release.forms import Release
from tests.release.test_own_form import MARKER, cut

BODY = "\n\n### Added\n\n- Added it.\n"


def written(text, name="v2.0.0"):
    return cut(text, [Entry("Added it.")], Release(name), "NEWS.md")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"## [v2.0.0]{BODY}"),
        ("# News", f"# News\n\n## [v2.0.0]{BODY}"),
        ("## [Unreleased]\n\n## [1.0.0]\n", f"## [Unreleased]\n\n## [2.0.0]{BODY}\n## [1.0.0]\n"),
        ("\ufeff# v1.0\n", f"\ufeff# [v2.0.0]{BODY}\n# v1.0\n"),
        ("v1.0\n----\n", f"v2.0.0\n------{BODY}\nv1.0\n----\n"),
        (f"{MARKER}\n\nProse\n\n## v1.0\n", f"{MARKER}\n\n## [v2.0.0]{BODY}\nProse\n\n## v1.0\n"),
        ("```\n## v2.0.0\n```\n\n## v1\n", f"```\n## v2.0.0\n```\n\n## [v2.0.0]{BODY}\n## v1\n"),
        ("## v2.0.0-rc.1\n", f"## [v2.0.0]{BODY}\n## v2.0.0-rc.1\n"),
    ],
)
def test_where_the_release_goes(before, after):
    assert written(before) == after


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("## [2.0.0] - 2031-01-01", "v2.0.0"),
        ("# Widgets V2.0", "2.0.0"),
        ("## Spring", "spring"),
        ("## v2.0.0", "app-v2.0.0"),
    ],
)
def test_a_version_that_is_there_is_refused(heading, name):
    with pytest.raises(UserError, match=r"NEWS\.md:3: .* is already there"):
        written(f"## v3.0.0\n\n{heading}\n", name)


LINES = ["# News", "", "## v1.0.0", "- Old.  ", "\tTabbed é", "[1.0.0]: https://example.com", MARKER]


@given(st.lists(st.sampled_from(LINES)), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_every_other_byte_stays(lines, eol, mark):
    text = mark + eol.join([*lines, "## v0.9.0"])
    result = written(text)
    added = len(result) - len(text)
    assert any(result[:at] + result[at + added :] == text for at in range(len(mark), len(text) + 1))
    assert not lines or result.count("\n") == result.count(eol)
    with pytest.raises(UserError, match="already there"):
        written(result)
