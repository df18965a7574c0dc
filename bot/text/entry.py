"""The parts of a changelog entry: its own words, and the references and credits around them.

Every form is read the same way. References are taken off each end for as long as nothing but punctuation and
linking words lies between them, and a reference that the sentence needs stays in it.
"""

import re

from bot.model.values import value_class
from bot.text.english.words import word_set
from bot.text.patterns import regex
from bot.text.references import CLOSES, TICKET, Reference, linked_pull, reference_at, references_in

# References are looked for in this many characters at each end of an entry, and this many are taken off it.
_REACH = 1_000
_MOST_REFERENCES = 24
_LONGEST_GAP = 80

_DASH = regex(r"\s[-–—]")
_CLOSES = rf"(?:{CLOSES}|refs?)"
_NOUNS = r"(?:issue|bug|ticket|commit|pr|pull(?:\ request)?)s?"
_INTRODUCES = rf"(?:{_CLOSES}|{_NOUNS}|by|via|thanks(?:\ to)?|thank\ you)\b:?"
# Such as "*Related issues:*", on a line of its own.
_CAPTION = r"\n[*_]{1,2}[\w ]{1,60}+:[*_]{1,2}"
# Such as "Submitted by", where it opens a line or a sentence. Elsewhere the participle may be the note's last word.
_DEED = r"(?:\n|(?<=\.)[ ])[ ]*+(?-i:[A-Z][a-z]+ed)(?=[ ]by\b)"
_GAP = regex(
    rf"(?:{_CAPTION}|\(see\b|[\s,;.!&/()\[\]–—-]|(?:and|with|in|[a-z]+ed by)\b|{_INTRODUCES})*+", re.IGNORECASE
)
_OPENING = regex(
    rf"""
    (?! (?<=\w) \w )  # It cannot start inside a word, and saying so first saves time.
    (?P<pause> (?:\s[-–—]{{1,2}} | ,) (?=\s) | <br\ ?/?> | {_CAPTION} | {_DEED} )? \s*?
    (?P<bracket> [(\[]\s? )?
    (?P<words> (?<!\w) (?:{_INTRODUCES},?\s++){{1,2}} )? \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A word that closes issues, and those that are listed after it so far.
_CLOSING = regex(rf"\b{_CLOSES}:?\s*+(?:[^\s,;()\d]*+\d[^\s,;()]*+(?:\(\S*?\))?,?\s*+(?:and\s)?)*+\Z", re.I)
_BRACKET = regex(r"(?<!\])\((?!see)", re.IGNORECASE)
_LEAD_GAP = regex(r"(?:[\s,/&()]|and\b|(?P<thanks>thanks|by)\b){0,8}+", re.IGNORECASE)
_LEAD_END = regex(r"[)\]]?(?:\*\*)?!?(?P<separator>\s?:|\s[-–—])?(?:\*\*)?\s++")
# After one of these, a reference is part of the sentence.
_LEADS_TO_REFERENCE = word_set(
    "see in of to by from with and or for at on as via per since than issue issues pr prs fix fixes fixed closes "
    "pull bug ticket request commit revert reverts reverted"
)
_BRACKETED_NUMBER = regex(r"[(\[]#([1-9][0-9]{0,8})(?:\)|, ?@|\](?!\())")
_MARKED_TICKET = regex(rf"(?:(?<=[\[(/])|(?<=\[`)|\A){TICKET}")
_TITLED = regex(r"\[`(?![0-9a-f]+`).*[^:\s]\s*$")
_FIRST_PARAGRAPH_END = regex(r"\n[ \t]*+(?:\n|[-*+] |```)")
# A shorter tag, such as `[UI]`, names a component.
_TYPE_TAG = regex(r"\[([A-Z][A-Z /]{2,20})\]:?(?: |$)")


@value_class
class EntryParts:
    text: str
    """Its own words, with their type and prefix."""
    lead: str
    """What stood before them, as written: the text starts at `len(lead)`."""
    tail: str
    """What stood after them, or after their first paragraph, as written."""
    references: tuple[Reference, ...]
    """Those of the lead and the tail, with their positions in the entry."""
    pulls: tuple[int, ...]
    """The pull requests that it belongs to."""
    ids: tuple[str, ...]

    @property
    def pr(self) -> int | None:
        return next(iter(self.pulls), None)

    @property
    def issues(self) -> tuple[int, ...]:
        """The other numbers among its references, such as those that it closes."""
        numbers = dict.fromkeys(each.number for each in self.references)
        return tuple(number for number in numbers if number and number not in self.pulls)

    @property
    def marked(self) -> bool:
        """Whether it has references at one end, as opposed to a link among its words."""
        return any(each.kind != "sigs" for each in self.references)

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (each.login for each in self.references))))

    @property
    def author(self) -> str | None:
        return next(iter(self.authors), None)

    @property
    def sigs(self) -> tuple[str, ...]:
        listed = next((each.text for each in self.references if each.kind == "sigs"), "")
        return tuple(filter(None, re.split(r"^\[|^Courtesy of |\bSIGs? |\s*,\s*(?:and )?| and |\s*\]?$", listed)))

    @property
    def type(self) -> str | None:
        """The word of an opening tag such as `[BUGFIX]`."""
        tag = _TYPE_TAG.match(self.text)
        return tag[1] if tag else None


@value_class
class _Run:
    """References in a row, and the span that they take with their punctuation."""

    start: int
    end: int
    references: tuple[Reference, ...] = ()

    def has(self, kind: str) -> bool:
        return kind in [each.kind for each in self.references]

    @property
    def is_full_credit(self) -> bool:
        return self.has("number") and self.has("person")


def split_entry(entry: str) -> EntryParts:
    """Split an entry, given without its bullet, into its parts."""
    lead, tail = _lead(entry), _tail(entry)
    # Kotlin's form opens with a link in code style, and the rest is the title of that ticket, whatever it ends in.
    is_title = _TITLED.match(entry, 0, lead.end) and "[@" not in entry[tail.start :]
    if is_title or tail.start <= lead.end:
        tail = _Run(len(entry), len(entry))
    elif tail.is_full_credit and not lead.has("person"):
        lead = _Run(0, 0)  # A tool added that credit to what the author wrote.
    text = entry[lead.end : tail.start] + _full_stop(entry, tail) + entry[tail.end :]
    pulls = _pulls(entry, lead) or _pulls(entry, tail) or (() if is_title else _pull_among_words(text))
    return EntryParts(
        text=text.strip(),
        lead=entry[: lead.end],
        tail=entry[tail.start : tail.end],
        references=lead.references + tail.references,
        pulls=pulls,
        ids=tuple(dict.fromkeys(_MARKED_TICKET.findall(entry))),
    )


def ends_in_credit(line: str) -> bool:
    """Tell whether the line ends in a pull request with its author, or in one that is set apart by brackets."""
    text = f"Words. {line}"  # The credit may be all of the line.
    run = _run_before(text, len(text))
    return run.is_full_credit or (run.has("number") and text[run.start :].lstrip().startswith(("(", "[[")))


def _lead(entry: str) -> _Run:
    """Find the run of references, such as pull requests and people, that opens an entry."""
    found: list[Reference] = []
    run = _Run(0, 0)
    at = 2 if entry.startswith("**") else 0
    while len(found) < _MOST_REFERENCES and (gap := _LEAD_GAP.match(entry, at)):
        reference = reference_at(entry, gap.end())
        if not reference or reference.kind in ("sigs", "signature"):
            break
        if reference.kind == "person" and not (gap["thanks"] or (found and reference.is_linked)):
            break
        found.append(reference)
        at = reference.end
        end = _LEAD_END.match(entry, at)
        if end and end.end() < len(entry) and _is_balanced(entry[: end.end()]):
            is_set_apart = reference.is_linked or end["separator"] or end[0].startswith(")")
            if is_set_apart or (reference.kind == "number" and entry[end.end()].isupper()):
                run = _Run(0, end.end(), tuple(found))
    return run


def _tail(entry: str) -> _Run:
    """Find the references that end the entry, or else its opening line or paragraph."""
    last = _run_before(entry, len(entry))
    if last.is_full_credit or "\n" not in entry:
        return last
    paragraph = _FIRST_PARAGRAPH_END.search(entry)
    for end in dict.fromkeys([entry.index("\n"), paragraph.start() if paragraph else 0]):
        head = entry[:end].rstrip()
        run = _run_before(entry, len(head) - 1 if head.endswith("):") else len(head))
        # A line may also end because it was wrapped, so there it takes brackets, and nothing better further on.
        is_bracketed = entry[run.start : run.end].lstrip().startswith(("(", "[[")) or run.is_full_credit
        ends_paragraph = paragraph and paragraph.start() == end
        if run.end <= last.start and run.has("number") and (ends_paragraph or (is_bracketed and not last.references)):
            return run
    return last


def _run_before(entry: str, end: int) -> _Run:
    """Find the longest run of references that ends there, and that the words before it can do without."""
    run = _Run(end, end)
    found = list(references_in(entry, max(0, end - _REACH), end))[-_MOST_REFERENCES:]
    if not found or entry[found[-1].end : end].strip(" )].!"):
        return run
    for index in reversed(range(len(found))):
        previous_end = found[index - 1].end if index else 0
        references = tuple(found[index:])
        start = _start_of_run(entry, references, previous_end)
        if start and _is_balanced(entry[start:end]):
            run = _Run(start, end, references)
            if run.is_full_credit and entry[start:end].lstrip().startswith("("):
                break
        gap = entry[previous_end : found[index].start]
        if len(gap) > _LONGEST_GAP or not _GAP.fullmatch(gap):
            break
    return run


def _start_of_run(entry: str, references: tuple[Reference, ...], previous_end: int) -> int | None:
    """Find where the words that introduce these references begin. Return None if the sentence needs the first."""
    first = references[0]
    opening = _OPENING.search(entry, max(previous_end, first.start - _LONGEST_GAP), first.start)
    start = opening.start() if opening else 0
    before = entry[:start][-_LONGEST_GAP:].rstrip()
    if not (opening and before):
        return None
    if opening["bracket"]:
        is_call = not entry[start].isspace() and before[-1].isalnum() and first.kind != "number"
        return None if is_call else start + (opening["pause"] == ",")
    is_signed = first.is_linked or any(each.kind == "number" for each in references)
    is_credit = first.kind == "person" and is_signed and (opening["words"] or "").lower().startswith(("by", "thank"))
    if opening["pause"] == ",":
        is_free = start != previous_end and (first.kind == "number" or is_credit)
    elif opening["pause"] or before.endswith((".", "!", ")", "]")) or first.kind in ("sigs", "signature"):
        is_free = True
    elif opening["words"]:
        is_free = is_credit
    else:
        is_link = first.kind in ("commit", "ticket") and first.text.startswith("[") and not before.endswith(":")
        stands_alone = first.kind == "number" or is_link
        is_free = stands_alone and before.split()[-1].strip("(:").lower() not in _LEADS_TO_REFERENCE
    return start if is_free else None


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")


def _full_stop(entry: str, tail: _Run) -> str:
    """Recover the full stop of a sentence whose author signed before it: "Fixed it -- by :user:`ada`."."""
    is_cut = tail.has("person") and _DASH.match(entry, tail.start) and not entry.endswith((".", "!"), 0, tail.start)
    return "." if is_cut and any(entry.startswith(".", each.end) for each in tail.references) else ""


def _pulls(entry: str, run: _Run) -> tuple[int, ...]:
    """Pick the entry's own numbers. One that it closes is an issue, and a later bracket is a later pull request's."""
    own = [each for each in run.references if each.number and not _CLOSING.search(entry, run.start, each.start)]
    own = [each for each in own if each.is_pull] or own
    last = (each.number for each in own if not _BRACKET.search(entry, each.end, own[-1].start))
    return tuple(dict.fromkeys(filter(None, last)))


def _pull_among_words(text: str) -> tuple[int, ...]:
    """Find a pull request that is linked among the words. One that the entry reverts is not its own."""
    found = linked_pull(text) or _BRACKETED_NUMBER.search(text)
    return (int(found[1]),) if found and "revert" not in text[: found.start()][-150:].lower() else ()
