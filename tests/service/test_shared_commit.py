"""Two pull requests have one head commit, for which GitHub shows one check."""

import pytest

from tests.cases import NOTE, block


@pytest.fixture(params=["good first", "bad first", "together"])
def pair(request, app):
    """A pull request with a note, and one without."""
    repo, bodies = app.create_repo(), [block(NOTE), ""]
    if request.param == "bad first":
        bodies.reverse()
    first = repo.open_pull(bodies[0])
    if request.param != "together":
        app.settle()
    second = repo.open_pull(bodies[1], head_of=first)
    app.settle()
    return (first, second) if first.body else (second, first)


@pytest.mark.also_served
def test_a_good_note_hides_no_missing_one(app, pair):
    good, bad = pair
    assert (bad.check.conclusion, bad.check.external_id) == ("failure", str(bad.number))
    assert f"also that of #{good.number}" in bad.check.summary
    good.rerun_suite()
    app.settle()
    assert (bad.check.conclusion, bad.check.external_id) == ("failure", str(bad.number))
    own = [run for run in good.checks if run.external_id == str(good.number)][-1]
    assert f"mend or close #{bad.number}" in own.summary and not good.comments


@pytest.mark.parametrize("remedy", ["close", "push", "edit"])
def test_the_good_one_passes_once_the_other_is_out_of_the_way(app, pair, remedy):
    good, bad = pair
    bad.edit(block("NONE")) if remedy == "edit" else getattr(bad, remedy)()
    app.settle()
    assert good.check.conclusion == "success"
    if remedy != "edit":
        assert good.check.external_id == str(good.number) and "also that of" not in good.check.summary


def test_closing_the_good_one_leaves_the_other_failing(app, pair):
    good, bad = pair
    good.close()
    app.settle()
    assert (bad.check.conclusion, bad.check.external_id) == ("failure", str(bad.number))
    assert "also that of" not in bad.check.summary


def test_rerunning_a_closed_ones_check_brings_back_the_open_ones(app):
    repo = app.create_repo()
    good = repo.open_pull(block(NOTE))
    app.settle()
    bad = repo.open_pull("", head_of=good)
    app.settle()
    bad.closed_at = app.github.now()  # With no event.
    good.rerun_check()
    app.settle()
    assert good.check.conclusion == "success"
