"""The style in force: what the config sets, or else what the accepted notes keep, or else the default preset's."""

from collections.abc import Mapping
from functools import cached_property
from statistics import median_low

from bot.habits import traits
from bot.habits.conventions import ENOUGH_VOTES, NEARLY_ALL, AcceptedNote, AcceptedNotes, Tally, Vote, with_verdict
from bot.model.values import value_class
from bot.notes.note import Note
from bot.settings.config import Config
from bot.settings.style import Style
from bot.text.shapes import key_of
from bot.tools.catalog import tool_named

FREE, LEARN = "free", "learn"
_SELDOM_PLAIN = 0.85
_SHORTEST_LIMIT = 40
_SENTENCE_KEYS = ("tense", "capital", "final_period", "commit_type")
_OFTEN = 0.3
_PREFIX_RULES = ("component-prefix", "required-prefix")


@value_class
class Choice:
    """One point of style."""

    value: str
    """What is enforced, or `free`."""
    usual: str
    """What a draft follows: the value, or else what most notes do. It may be `free` too."""
    evidence: str = ""
    """Why, as a clause."""
    tally: Tally | None = None
    """The count, if the value was learnt."""

    @property
    def because(self) -> str:
        """A sentence for the end of a finding, with its space. It is empty unless the value was learnt."""
        return self.because_of("notes")

    def because_of(self, voters: str) -> str:
        """Write the sentence of `because`, where only some notes had a vote."""
        return f" {self.tally.kept} of your last {self.tally.votes} {voters} do." if self.tally else ""


@value_class
class Trait:
    """How one key of `style` is learnt."""

    rules: tuple[str, ...]
    """The rules that enforce it. Where the config names one of them, the key's default holds."""
    vote: Vote
    phrases: Mapping[str, str]
    """The values that can be enforced, each with what such notes do. If there are none, any value can."""
    among: str = "notes"
    is_opening: bool = False
    """It is about what stands before the sentence, which tools and editors often add when they publish a note."""
    least_share: float = NEARLY_ALL
    is_mechanical: bool = False
    """A script can set it when it publishes a note."""


TRAITS = {
    "tense": Trait(
        ("past-tense",),
        traits.tense,
        {"past": "are in the past tense", "imperative": "are imperative", "present": "are in the present tense"},
        "notes that open with a verb",
    ),
    "capital": Trait(
        ("capital-letter",),
        traits.capital,
        {"upper": "start with a capital", "lower": "start in lower case"},
        is_mechanical=True,
    ),
    "final_period": Trait(
        ("final-period",),
        traits.final_period,
        {"require": "end in a full stop", "forbid": "have no full stop"},
        "one-sentence notes",
        is_mechanical=True,
    ),
    "commit_type": Trait(
        _PREFIX_RULES,
        traits.has_commit_type,
        {"require": "start with a commit type", "forbid": "have no commit type"},
        is_opening=True,
    ),
    "type_tag": Trait(
        _PREFIX_RULES,
        traits.has_tag,
        {"require": "start with a [TYPE] tag", "forbid": "have no [TYPE] tag"},
        is_opening=True,
    ),
    # A change that spans the project has no component, so only a project that always finds one is asked for it.
    "component": Trait(
        _PREFIX_RULES, traits.has_component, {"require": "start with a component"}, is_opening=True, least_share=0.97
    ),
    "prefix_markup": Trait(
        _PREFIX_RULES,
        traits.prefix_markup,
        {name: f"are written as {form.format('name')}" for name, form in traits.PREFIX_FORMS.items()},
        "prefixes",
        is_opening=True,
    ),
    "breaking_mark": Trait(("breaking-mark",), traits.breaking, {}, "marks of a breaking change"),
    "backticks": Trait(
        ("code-format",),
        traits.backticks,
        {"code": "set them as code"},
        "notes with names",
    ),
}


class HouseStyle:
    """A config and a history together. It is cheap to make, since the history keeps every count."""

    def __init__(self, config: Config, accepted: AcceptedNotes) -> None:
        self._config = config
        self._accepted = accepted

    def __getitem__(self, key: str) -> Choice:
        """Return the choice for a key of `TRAITS`."""
        trait = TRAITS[key]
        return self._fixed(key, trait) or _choice_from_tally(self._count(key, trait), trait)

    def explained(self) -> dict[str, Choice]:
        """Return every choice, by its key."""
        return {key: self[key] for key in TRAITS}

    def prefix(self, name: str) -> Choice:
        """Tell how the notes spell a prefix, given in any spelling. `usual` is empty if none has it."""
        count = self._accepted.spellings(traits.prefix_name).get(key_of(name), Tally())
        usual = count.usual or ""
        if count.votes > 1 and self.is_as_configured("component-prefix"):
            return Choice(usual, usual)
        return Choice(count.convention or FREE, usual, tally=count)

    def spelling(self, name: str) -> str:
        """Spell a prefix as the notes do. A new one gets a capital if nearly all have one."""
        case = self._accepted.tally("component case", traits.component_case).convention
        return self.prefix(name).usual or (
            name.capitalize() if case == "upper" and name.isalpha() and name.islower() else name
        )

    @property
    def often_has_prefix(self) -> bool:
        return self._accepted.uses(traits.prefix_name).total() > _OFTEN * len(self._accepted.lengths)

    @property
    def prefix_form(self) -> str:
        """How most prefixes are set, such as "{}:" or "[{}]"."""
        brackets = self._accepted.tally("brackets", traits.prefix_brackets)
        if brackets.usual not in (None, "none") and not brackets.is_thin:
            return str(brackets.usual)
        return traits.PREFIX_FORMS.get(self["prefix_markup"].usual, "{}:")

    def capital_for(self, note: Note) -> Choice:
        """Choose the case of this note's first word. Many projects have one after a prefix, and another without."""
        overall = self["capital"]
        if overall.tally is None:
            return overall
        has_prefix = bool(note.prefix)
        alike = self._accepted.tally(
            ("capital", has_prefix), lambda note: traits.capital(note) if bool(note.prefix) == has_prefix else None
        )
        if not alike.is_thin:
            is_kept = alike.convention == overall.value
            return overall if is_kept else Choice(FREE, alike.usual or FREE, tally=alike)
        # Too few notes tell what follows a prefix, so it is enough that the prefix starts as the notes do.
        is_alike = note.prefix and note.prefix.text[0].isupper() == (overall.usual == "upper")
        return Choice(FREE, FREE) if is_alike else overall

    @property
    def sets_scopes_as_code(self) -> bool:
        """Whether nearly all notes that open with components in brackets put those in backticks."""
        is_learnt = self["backticks"].tally is not None
        return is_learnt and self._accepted.tally("scope markup", traits.scope_markup).convention == "code"

    @property
    def seldom_leaves_names_plain(self) -> bool:
        """Whether few of all the latest notes, with names or without, have a name outside backticks."""
        count = self._accepted.tally("plain names", lambda note: str(traits.backticks(note) == "plain"))
        return count.usual == "False" and count.share >= _SELDOM_PLAIN

    @property
    def usual_words(self) -> int | None:
        """The median length of a note, if there is a record."""
        return median_low(self._accepted.lengths) if self.has_record else None

    @property
    def max_words(self) -> Choice | None:
        """The learnt limit of length: three times what 19 in 20 keep to, so that only an outlier hears of it."""
        if not self.has_record or "too-long" in self._config.rules:
            return None
        lengths = self._accepted.lengths
        most = max(_SHORTEST_LIMIT, round(3 * lengths[len(lengths) * 19 // 20], -1))
        count = Tally(str(most), 1, sum(length <= most for length in lengths), len(lengths))
        return Choice(
            str(most), str(most), f"{count.kept} of your last {count.votes} notes have at most {most} words", count
        )

    @property
    def commit_types(self) -> list[str]:
        """The commit types in use, the commonest first."""
        return self._accepted.commonest(traits.commit_type_of)

    @property
    def tags(self) -> list[str]:
        """The tags in use, such as `[BUGFIX]`, the commonest first."""
        return self._accepted.commonest(traits.tag_of)

    @property
    def components(self) -> list[str]:
        """The components in use, the commonest first."""
        return self._accepted.commonest(traits.component)

    @property
    def has_record(self) -> bool:
        return len(self._accepted.lengths) >= ENOUGH_VOTES

    @cached_property
    def follows_default(self) -> bool:
        """Whether the default preset's style applies: there is no record, nor a few notes that depart from it."""
        if self.has_record or len(self._accepted.lengths) <= 1:
            return not self.has_record
        unset = [key for key in _SENTENCE_KEYS if self._given(key) in (None, LEARN)]
        return all(TRAITS[key].vote(note) in (None, _default(key)) for key in unset for note in self._accepted)

    def is_as_configured(self, rule: str) -> bool:
        """Tell whether a rule applies whatever the record says: the config names it, or there is no record."""
        return self._is_named(rule) or self.follows_default

    def _given(self, key: str) -> str | None:
        style = self._config.style
        return getattr(style, key) if key in style.model_fields_set else None

    def _is_named(self, rule: str) -> bool:
        return rule in self._config.rules and self._config.rules[rule].severity != "off"

    def _fixed(self, key: str, trait: Trait) -> Choice | None:
        """Return the choice that the config or the default makes, or None if it has to be learnt."""
        given = self._given(key)
        if given and given != LEARN:
            return Choice(given, given, "set by the config or its preset")
        named, default = next(filter(self._is_named, trait.rules), None), _default(key)
        if named and not given and default != FREE:
            return Choice(default, default, f"the default, since the config or its preset names {named}")
        if trait.is_opening and self._config.notes.origins[0] == "title":
            return Choice(FREE, FREE, "a title's opening is often changed when it is published")
        if self.follows_default:
            return Choice(default, default, "the default, since there is no record to learn from")
        return None

    def _count(self, key: str, trait: Trait) -> Tally:
        notes, tally = self._config.notes, self._accepted.tally
        if trait.is_opening and (not notes.in_diff or tool_named(notes.tool).adds_prefix):
            return tally((key, "as published"), lambda note: None if _may_be_a_tools(note) else trait.vote(note))
        count = tally(key, trait.vote)
        # Authors slip now and then, and a script never does.
        if trait.is_mechanical and notes.own_formatter and count.kept == count.votes:
            return tally((key, "as written"), lambda note: trait.vote(note) if note.is_own_words else None)
        return count


def _default(key: str) -> str:
    return str(Style.model_fields[key].default).replace(LEARN, FREE)


def _may_be_a_tools(note: AcceptedNote) -> bool:
    """Tell whether the note has a published prefix in bold or backticks, as tools show a scope or a component."""
    return not note.is_own_words and traits.prefix_markup(note) not in (None, "plain")


def _choice_from_tally(count: Tally, trait: Trait) -> Choice:
    """Choose the convention that a trait's tally supports, or leave it free, and give the evidence."""
    if count.usual is None:
        return Choice(FREE, FREE, f"there are no {trait.among} to learn from", count)
    if count.usual == traits.AFTER_REFERENCE:
        # An author's note may have no reference yet, so neither ending can be asked of it.
        evidence = f"{count.kept} of your last {count.votes} {trait.among} have their full stop after a reference"
        return Choice(FREE, FREE, evidence, count)
    phrase = trait.phrases.get(count.usual) if trait.phrases else f'are written "{count.usual}"'
    if phrase is None:
        return Choice(FREE, FREE, f"your last {count.votes} {trait.among} keep no convention", count)
    evidence = f"{count.kept} of your last {count.votes} {trait.among} {phrase}"
    if count.convention and count.share < trait.least_share:
        return Choice(FREE, count.usual, f"{evidence}, which leaves room for notes without", count)
    return Choice(count.convention or FREE, count.usual, with_verdict(evidence, count, count.usual), count)
