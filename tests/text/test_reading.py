import pytest

from bot.changelog.headings import plain_title
from bot.text.english.verbs import Deed, deed_of
from bot.text.markdown import code_spans, without_links
from bot.text.prefix import component_of, sentence_start
from bot.text.sentences import first_sentence, series, split_sentences
from bot.text.shapes import is_near_miss, key_of, parts_of
from bot.text.versions import bare_version, numbers_in, release_in_name


@pytest.mark.parametrize(
    "sentences",
    [
        ["Added formats, e.g. CSV.", "They are off."],
        ["Added CSV, TSV, etc. to exports.", "Also JSON, XML, etc.", "All are off"],
        ["Fixed `a. b` in v1.2.3!", "Does it help?"],
    ],
)
def test_sentence_ends(sentences):
    text = " ".join(sentences)
    assert split_sentences(text) == sentences
    assert first_sentence(text) == sentences[0][:-1]


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_a_paragraph_or_list_item_ends_a_sentence(eol):
    assert split_sentences("Added two:\n- one\n- two\n\nDone".replace("\n", eol)) == [
        "Added two:",
        "one",
        "two",
        "Done",
    ]


@pytest.mark.parametrize(
    ("items", "most", "written"),
    [
        ("", None, ""),
        ("a", None, "a"),
        ("ab", None, "a and b"),
        ("abc", 3, "a, b and c"),
        ("abcd", 3, "a, b and 2 more"),
    ],
)
def test_series(items, most, written):
    assert series(items, most=most) == written


@pytest.mark.parametrize(
    ("text", "component", "sentence"),
    [
        ("cli: Fixed it", "cli", "Fixed it"),
        ("[BUGFIX] `remote write`: Fixed it", "remote write", "Fixed it"),
        ("ACTION REQUIRED: cli: Fixed it", "cli", "Fixed it"),
        ("Note: it moved", None, "it moved"),
        ("Added a flag: x", None, "Added a flag: x"),
        ("`key: value` works", None, "`key: value` works"),
    ],
)
def test_component_prefix(text, component, sentence):
    assert (component_of(text), text[sentence_start(text) :]) == (component, sentence)


@pytest.mark.parametrize(
    ("written", "known", "is_slip"),
    [
        ("--queue-lenght", "--queue-length", True),
        ("maxRetires", "max_retries", True),
        ("--lock-size", "--block-size", False),
        ("--http2-port", "--http3-port", False),
        ("--queue-length", "QueueLength", False),
    ],
)
def test_near_miss(written, known, is_slip):
    assert is_near_miss(written, known) is is_slip


def test_the_words_of_a_name():
    assert parts_of("maxHTTPRetries2") == ["max", "http", "retries", "2"]
    assert key_of("--dry-run") == key_of("DryRun") == key_of("dry run")


def test_versions():
    assert numbers_in("From go1.22.0 to v1.23-rc.1") == {"1.22", "1.23-rc.1"}
    assert [bare_version(word) for word in ("v1.2.0", "12", "a.b")] == ["1.2", None, None]
    assert [release_in_name(name) for name in ("docs/CHANGELOG-1.30.md", "v1.2", "1.2/NEWS")] == ["1.30", "v1.2", None]


def test_a_deed_is_told_by_any_form_of_its_verbs():
    assert [deed_of(word) for word in ("Dropped", "deletes", "sped", "widget")] == [
        Deed.REMOVE,
        Deed.REMOVE,
        Deed.SPEED_UP,
        None,
    ]


def test_inline_markdown():
    assert plain_title("## [1.2.0][v] - **Fixes** &amp; `more` <a id=x></a>") == "1.2.0 - Fixes & more"
    text = "See [the guide](https://example.com/a_(b)), ``a`b`` and `[c](d)`"
    assert without_links(text) == "See the guide, ``a`b`` and `[c](d)`"
    assert [span.of(text) for span in code_spans(text)] == ["``a`b``", "`[c](d)`"]
