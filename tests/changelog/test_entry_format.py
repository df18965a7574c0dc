"""The format of an entry holds what all entries share, and nothing of any one of them."""

import pytest

from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm

PLAIN = [f"Add flag {number} (#{number})" for number in range(1, 9)]


@pytest.mark.parametrize(
    ("entries", "form"),
    [
        (["Add a flag #1 ([ada](https://github.com/ada))"], "#{number} ([{author}](https://github.com/{author}))"),
        (["Add a flag #1 ([Ada L](https://github.com/ada))"], "#{number} ([{author}](https://github.com/{author}))"),
        (["Add a flag #1 ([@ada](https://github.com/ada))"], "#{number} ([@{author}](https://github.com/{author}))"),
        (["Add a flag (#1) Contributed by Ada L"], "(#{number})"),
    ],
)
def test_nobodys_name_stays_in_it(entries, form):
    assert learnt(entries).strip() == f"- {{text}} {form}"


@pytest.mark.parametrize(
    ("more", "opening"),
    [
        (["**cli:** add a pager (#9)"], "- **{scope}:** {text}"),
        (["**cli:** add a pager (#9)", "api: add a key (#10)", "ui: add a tab (#11)"], "- {text}"),
        (["**Breaking:** drop the pager (#9)"], "- {text}"),
    ],
)
def test_a_scope_is_set_as_in_the_entries_that_have_one(more, opening):
    assert learnt(more + PLAIN).startswith(opening)


def learnt(entries):
    return LearntForm(Changelog("## 1.0.0\n\n" + "".join(f"- {entry}\n" for entry in entries))).entry
