"""Checking a model's answer: its form, its subject, and that the pull request has each name, number and link in it."""

import re
from collections.abc import Iterator

from bot.change.diff.hunks import hunks
from bot.change.kinds import type_for
from bot.drafting.evidence import Evidence
from bot.drafting.from_description import stems
from bot.drafting.prompt import LONGEST_NOTE, examples
from bot.drafting.propose import finished
from bot.model.verdict import Draft, Severity
from bot.notes.meaning import is_none, is_placeholder, requires_action
from bot.text.english.titles import verb_of
from bot.text.english.words import is_english_word, word_set
from bot.text.escape import looks_like_command
from bot.text.markdown import code_spans, links_in, without_html_comments, without_links
from bot.text.prose import URL, Phrasebook, split_words

_WRAPPING = re.compile(
    r"""
    (?:```[\w: -]*\n)?                            # an opening fence
    (?:\W{0,4}release[ -]note\W{0,3}:\**\s*)?     # a label, perhaps in bold
    (.*?)
    (?:\n```)?
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ABOUT_ITSELF = Phrasebook(
    ["pull request", "release note", "release notes", "first draft", "here is", "here's", "as an ai", "sorry"]
)
# A fence, an image, an entity, a reference link, a mention or a heading.
_MARKUP = re.compile(r"```|~~~|!\[|&#?\w+;|\]\[|\]:|(?<![\w`])@\w|^#")
_TAG = re.compile(r"(?:[-*] )?\[\w+\] ")
_NUMBER = re.compile(r"[vV]?(\d+(?:[.,]\d+)*)")
_NUMBER_WORDS = word_set(
    "zero two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty hundred thousand "
    "million twice half double doubled triple tripled halved"
)
_JOINED_WORDS = word_set("based aware only specific related level")
_SMALLEST_SHARE = 1 / 3


class Unusable(Exception):
    """An answer that must not be shown. The message says why, without quoting the answer."""


def accepted(answer: str, evidence: Evidence, basis: Draft, rewording: bool) -> Draft:
    """The answer as a draft, or `Unusable`. `basis` is the built-in draft, or the note that was to be reworded."""
    context, given = evidence.context, basis.text or ""
    text = _unwrapped(answer)
    source = _material(evidence, given)
    _check_form(text, given)
    if _ungrounded(_TAG.sub("", text, count=1), source):
        raise Unusable("it has a name, number or link that the pull request lacks")
    if requires_action(text) != requires_action(given):
        raise Unusable("it changes whether action is required")
    if rewording and _ungrounded(" ".join(f"`{name}`" for name in _particulars(given) if not name.isalpha()), text):
        raise Unusable("it drops a name or number of the note")
    _check_subject(text, given, evidence)
    text, note_type = _typed(text, basis, evidence)
    reason = "Reworded from the note." if rewording else "Drafted from the title, description and diff."
    result = finished(Draft(text, reason, note_type, by_model=True), context)
    if broken := result.faults or [it for it in result.advice if it.severity is Severity.WARNING]:
        raise Unusable(f"it breaks the rule {broken[0].rule}")
    return result.with_advice()


def _unwrapped(answer: str) -> str:
    """The answer without the reasoning, fence, label and quotes that models put around an answer."""
    answer = answer.rpartition("</think>")[2].replace("\r\n", "\n").strip()
    if len(answer) > LONGEST_NOTE:
        raise Unusable("it is too long")
    inner = _WRAPPING.fullmatch(answer)
    text = inner[1].strip() if inner else answer
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text


def _check_form(text: str, given: str) -> None:
    if not text or is_none(text) or is_placeholder(text):
        raise Unusable("it is not a note")
    has_html = "<" in _without_code(text)
    if not text.isprintable() or has_html or _MARKUP.search(text) or looks_like_command(text):
        raise Unusable("it is not one paragraph of plain text")
    if any(_ABOUT_ITSELF.find(text)) and not any(_ABOUT_ITSELF.find(given)):
        raise Unusable("it talks about the task")


def _check_subject(text: str, given: str, evidence: Evidence) -> None:
    """Refuses an answer on something else, such as one of the examples, which it can be without using any name."""
    said = stems(text)
    topic = stems(given) or stems(" ".join([evidence.title.text, *evidence.sentences, *evidence.diff.roles]))
    if len(said & topic) < max(1, _SMALLEST_SHARE * min(len(topic), len(said))):
        raise Unusable("it is not about this change")
    if said != stems(given) and any(said == stems(note.text) for note in examples(evidence.context, given)):
        raise Unusable("it repeats an earlier note")


def _typed(text: str, basis: Draft, evidence: Evidence) -> tuple[str, str | None]:
    """The text and its type, which is that of the basis and not the model's to choose."""
    dialect = evidence.context.config.dialect
    if not dialect.types:
        return text, None
    if dialect.typed_fence:
        return text, basis.type or type_for(evidence.kind, dialect)
    tag, own = _TAG.match(basis.text or ""), _TAG.match(text)
    return (tag[0] if tag else f"[{type_for(evidence.kind, dialect)}] ") + text[own.end() if own else 0 :], None


def _material(evidence: Evidence, basis: str) -> str:
    """All the text that counts as the pull request. The template's comments and the earlier notes do not."""
    pull, diff = evidence.context.pull, evidence.diff
    parts = [basis, pull.title, without_html_comments(pull.body), *evidence.messages, *pull.labels, *diff.roles]
    names = [fact.thing.name for fact in diff.facts]
    return "\n".join([*parts, *names, *map(_code_in, diff.patches.values())])


def _ungrounded(text: str, source: str) -> list[str]:
    """The links, names and numbers of the text that the source lacks."""
    links = [*URL.findall(text), *(address for _, _, address in links_in(text))]
    known = set(map(_bare_link, URL.findall(source))) if links else set()
    strange = [link for link in links if _bare_link(link) not in known]
    lowered = source.lower()
    return strange + [name for name in _particulars(text) if not _occurs(name, source, lowered)]


def _particulars(text: str) -> Iterator[str]:
    """The names and numbers: all that is set as code, and every word that is not plain English."""
    text = URL.sub(" ", without_links(text))
    for span in code_spans(text):
        yield from span.of(text).strip("`").split()
    prose = _without_code(text)
    for word in split_words(prose):
        bare = word.text.strip("`")
        opens_sentence = prose[: word.start].rstrip()[-1:] in ("", ".", ":", "]")
        is_name = word.text[0].isupper() and not opens_sentence
        if bare and (is_name or not all(map(_is_plain, bare.split("-")))):
            yield bare


def _bare_link(link: str) -> str:
    return link.rstrip(".,;:!?)>`\"'")


def _is_plain(word: str) -> bool:
    lower = word.lower()
    is_known = is_english_word(lower) or verb_of(lower) is not None or len(word) < 3
    # The lexicon lacks many words of the trade; a word in lower case with only letters names nothing in the code.
    is_word = word.isalpha() and word.isascii() and (word.islower() or (word.istitle() and is_known))
    return is_word and lower not in _NUMBER_WORDS


def _occurs(name: str, source: str, lowered: str) -> bool:
    if number := _NUMBER.fullmatch(name):
        return bool(re.search(rf"(?<![\w.])[vV]?{re.escape(number[1])}(?!\.?\d)", source))
    if name.isascii() and name.isalpha() and (name.isupper() or name[1:].islower()):
        return bool(re.search(rf"(?<![a-z]){name.lower().removesuffix('s')}s?(?![a-z])", lowered))
    # Prose joins a name to a word, as in "QUIC-based", and puts a type in the plural.
    stem, _, last = name.rpartition("-")
    if last in _JOINED_WORDS and stem[:1].isalnum():
        name = stem
    forms = {name, name.removesuffix("s") if name[0].isupper() else name}
    return any(re.search(rf"(?<![\w-]){re.escape(form)}(?![\w-])", source) for form in forms)


def _without_code(text: str) -> str:
    """The text with one backtick in place of each code span."""
    for span in reversed(code_spans(text)):
        text = f"{text[: span.start]}`{text[span.end :]}"
    return text


def _code_in(patch: str) -> str:
    """The text of a patch without its signs and line numbers, which would ground any number."""
    return "\n".join(text for hunk in hunks(patch) for text in [hunk.heading, *(line.text for line in hunk.lines)])
