import pytest

from bot.drafting.opposites import is_opposite


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        ("Enable certificate checks by default", "Disabled certificate checks by default."),
        ("Enable certificate checks by default", "Certificate checks are no longer enabled by default."),
        ("Add `--fast` to `acme sync`", "Removed `--fast` from `acme sync`."),
        ("Allow empty names", "Empty names are now rejected."),
        ("Don't retry uploads", "Retry uploads."),
        ("Raise the request timeout", "Lowered the request timeout."),
        ("Change the timeout from 10 to 30 seconds", "Changed the timeout from 30s to 10s."),
        ("Change the timeout from 10 to 30 seconds", "The timeout changes to 10 seconds from 30."),
        ("Rename `size` to `length`", "Renamed `length` to `size`."),
        ("Fix a crash when the cache is empty", "Fixed a crash when the cache isn't empty."),
        ("Fix a crash on exit", "This does not fix the crash on exit."),
        ("Mark the cleanup as unsafe", "Marked the cleanup as safe."),
        ("Start workers with a cache", "Start workers without a cache."),
        ("Preserve comments when formatting", "Comments are no longer preserved when formatting."),
        ("Handle empty input", "Empty input is not handled."),
        ("Turn on compression", "Turned off compression."),
        ("Allow anonymous uploads", "Blocked anonymous uploads."),
        ("Raise the limit from 10 to 30", "The limit is now 10 (was 30)."),
        ("Use zstd instead of gzip", "Use gzip instead of zstd."),
    ],
)
def test_the_same_words_with_the_other_sign(statement, answer):
    assert is_opposite(answer, statement)


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        ("Allow empty names", "Empty names are no longer rejected."),
        ("Suppress the proxy warning", "The proxy warning is no longer shown."),
        ("Do not clear idle timers", "Stopped clearing idle timers."),
        ("Fix detection of links", "Fixed links not being detected."),
        ("Server crash on empty input", "The server no longer crashes on empty input."),
        ("Improve memory use", "Reduced memory use."),
        ("Add `--no-cache`", "Added `--no-cache`, which disables the cache."),
        ("Add a page cache", "Added a page cache, so files are not read twice."),
        ("Raise the timeout from 10 to 30 seconds", "Raised the timeout to 30 seconds from 10."),
        ("Raise the limit from 10 to 30", "The limit is now 30 instead of 10."),
        ("Disable compression", "Turned off compression."),
        ("Do not update the cache", "Stopped updating the cache."),
        ("Keep temporary files", "Temporary files are no longer deleted."),
        ("Add a page cache behind an off-by-default flag", "Added a page cache behind a flag."),
    ],
)
def test_the_same_change_in_other_words(statement, answer):
    assert not is_opposite(answer, statement)
