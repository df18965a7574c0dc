"""Choosing what a note could say, from the title, the description, the commits and the diff."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.change.diff.declarations import Sort
from bot.change.diff.facts import Difference, Fact
from bot.change.kinds import Kind, kind_by_verb, kind_named, unseen_work
from bot.change.title import Title
from bot.drafting.components import component_for, is_guess
from bot.drafting.evidence import Evidence
from bot.drafting.from_description import effects, statements, stems
from bot.drafting.from_diff import fact_sentences, instruction, is_named, is_told, with_flag_named
from bot.drafting.from_title import (
    from_title,
    is_vague,
    lowered,
    names_what_was_fixed,
    with_clause_introduced,
    without_lead_in,
)
from bot.drafting.needs_note import is_update
from bot.habits.retelling import Retelling
from bot.text.english.articles import with_article
from bot.text.english.grammar import main_clause
from bot.text.english.titles import in_tense, leading_verb
from bot.text.markdown import code_spans
from bot.text.sentences import first_sentence

_MOST_FACT_SENTENCES = 3
_MOST_WORDS = 55
_SAYS_THE_SAME = 0.6
_OF_ANY_FACT = "up new old default value v version dependency flag option feature gate metric field"
_MOST_COMMITS = 3
_MOST_STATEMENTS = 2
# A sentence with one word more than the title only puts it differently.
_FEWEST_NEW_WORDS = 2
_REVIEW = "Review this breaking change before upgrading."


@dataclass(frozen=True, slots=True)
class Outline:
    """What a note says, before it is put in the project's style."""

    changes: tuple[str, ...]
    """Sentences with no full stop, whose verbs are yet to be put in the project's tense."""
    sources: tuple[str, ...]
    effect: str = ""
    instruction: str = ""
    component: str | None = None
    component_is_guess: bool = False
    """The pull request does not name it: earlier notes with the same words had it."""
    kind: Kind = Kind.OTHER
    left_out: str = ""
    """A sentence from the diff that the author may want, although the project's notes seldom have a second one."""


def outlines(evidence: Evidence) -> Iterator[Outline]:
    """The ways to put the change as a note, fullest first."""
    for lead in _leads(evidence):
        outline = _with_facts(lead, evidence)
        if outline.changes:
            yield from _with_endings(_in_house_words(outline, evidence), evidence)


def _leads(evidence: Evidence) -> Iterator[Outline]:
    """The sentences that could open the note, best first. An outline with none lets the diff speak alone."""
    title, facts = evidence.title, evidence.diff.visible_facts
    # When the diff shows more than a refactoring, the refactoring is still no news.
    if unseen_work(title) and facts and not any(is_named(fact, title.text) for fact in facts):
        yield Outline((), ())
    titled = _titled(evidence)
    topic = "" if is_vague(title.text) else titled or title.text
    for text in statements(evidence.sentences, topic, evidence.settings.proposals)[:_MOST_STATEMENTS]:
        if _is_fuller(text, evidence) or not (titled or (topic and evidence.retelling)):
            yield Outline((with_clause_introduced(text),), ("description",))
    if titled:
        yield Outline((titled,), ("title",))
        if (first := first_sentence(titled)) != titled:
            yield Outline((first,), ("title",))
        if not evidence.retelling:
            yield Outline((), ())
        return
    if topic and evidence.retelling and not title.reverts:
        yield Outline((topic,), ("title",))
    if committed := _from_commits(evidence):
        yield Outline(committed, ("commits",))
    yield Outline((), ())
    if topic and not title.reverts:
        yield Outline((topic,), ("title",))


def _is_fuller(statement: str, evidence: Evidence) -> bool:
    """Whether a sentence of the description should take the title's place."""
    said, titled = stems(statement), stems(evidence.title.text)
    if evidence.title.reverts or not evidence.may_say_more:
        return False
    # Where past titles are known to have served, none of this one may be lost.
    if evidence.retelling:
        news = said - titled - stems(evidence.title.prefix)
        keeps_code = all(span.of(evidence.title.text) in statement for span in code_spans(evidence.title.text))
        is_short = len(statement.split()) <= (evidence.context.style.usual_words or _MOST_WORDS)
        return said > titled and len(news) >= _FEWEST_NEW_WORDS and keeps_code and is_short
    return len(said) > len(titled)


def _in_house_words(outline: Outline, evidence: Evidence) -> Outline:
    """The outline with its articles, and with the verbs and the prefix that the project would use."""
    changes, retelling = outline.changes, evidence.retelling
    changes = (_with_names_kept(changes[0], evidence), *changes[1:])
    if not retelling:
        changes = tuple(map(evidence.context.habits.synonyms.applied, changes))
    if not retelling or retelling.makes(_with_article):
        changes = tuple(map(with_article, changes))
    if retelling and retelling.tells_prefixes:
        changes = (_with_place(changes[0], evidence), *changes[1:])
    text = " ".join(changes)
    component = component_for(evidence, text)
    is_guessed = component is not None and is_guess(component, evidence, text)
    return replace(outline, changes=changes, component=component, component_is_guess=is_guessed)


def _with_names_kept(sentence: str, evidence: Evidence) -> str:
    """Gives a word such as "Android" the title's capital back, if the notes write it so in mid-sentence."""
    typed, vocabulary = evidence.title.text.split(), evidence.context.habits.vocabulary
    names = {}
    for word in typed:
        term = vocabulary.term(word) if word.istitle() else None
        if term and term.spelling == word and term.count > 1 and word.lower() not in typed:
            names[word.lower()] = word
    return " ".join(names.get(word, word) for word in sentence.split(" "))


def _with_place(sentence: str, evidence: Evidence) -> str:
    """Turns "log: honor the limit" into "honor the limit in `log`", if that is the folder of a changed file."""
    place = evidence.title.prefix
    is_folder = any(f"/{place}/" in f"/{path}" for path, role in evidence.diff.roles.items() if role.reaches_users)
    if not is_folder or place.lower() in sentence.lower():
        return sentence
    # After another clause or place, "in" would seem to belong to that.
    is_simple = main_clause(sentence.split()) == sentence.split() and " in " not in sentence
    return f"{sentence} in `{place}`" if is_simple else f"{sentence} (`{place}`)"


def _with_article(title: Title) -> str:
    return with_article(title.text)


def _with_endings(outline: Outline, evidence: Evidence) -> Iterator[Outline]:
    """The outline with the change's effect and then without, each with what a user must do."""
    text, facts = " ".join(outline.changes), evidence.diff.facts
    action = instruction(facts, outline.changes) or evidence.breaking_change
    kind = kind_by_verb(text) if evidence.kind is Kind.OTHER else evidence.kind
    outline = replace(outline, kind=Kind.BREAKING if action else kind)
    is_marked = outline.kind is Kind.BREAKING and evidence.may_require_action
    if is_marked:
        outline = replace(outline, instruction=action)
    if action or not is_marked:
        effect = next(effects(evidence.sentences, text, evidence.settings.proposals), "")
        if (
            effect
            and evidence.may_say_more
            and not evidence.retelling
            and len(f"{text} {effect} {action}".split()) <= _MOST_WORDS
        ):
            after_effect = outline.instruction and (instruction(facts, [*outline.changes, effect]) or action)
            yield replace(outline, effect=effect, instruction=after_effect, sources=(*outline.sources, "description"))
        yield outline
    if is_marked:
        # The author calls it breaking, and may not have said what to do about it.
        yield replace(outline, instruction=f"{action.rstrip('.')}. {_REVIEW}" if action else _REVIEW)


def _titled(evidence: Evidence) -> str | None:
    """The title as a sentence. Where past titles became notes without gaining words, it gains none."""
    title, retelling = evidence.title, evidence.retelling
    # The commit type that is kept says "revert" already.
    if title.types[:1] == ("revert",) and retelling and retelling.keeps_types:
        return title.text
    # Without its commit type, "fix: crash on exit" would seem to announce the crash.
    loses_fix = "fix" in title.types and not (retelling and retelling.keeps_types)
    if loses_fix and not title.reverts and names_what_was_fixed(title.text):
        return f"Fix {lowered(title.text)}"
    loses_verb = loses_fix and not leading_verb(title.text)
    if retelling and not loses_verb and not retelling.makes(_completed):
        return None if is_vague(title.text) else _as_typed(title)
    return _sentence(title, evidence.kind)


def _as_typed(title: Title) -> str:
    if not title.reverts:
        return without_lead_in(title.text)
    return (
        f"Revert {title.text}" if "revert" in title.types and not leading_verb(title.text) else f'Revert "{title.text}"'
    )


def _completed(title: Title) -> str:
    return _sentence(title, kind_named(title.types)) or title.text


def _sentence(title: Title, kind: Kind) -> str | None:
    if not title.reverts:
        return from_title(title.text, kind)
    if leading_verb(title.text):
        return f"Revert the change that {lowered(in_tense(title.text, 'past'))}"
    return None if is_vague(title.text) else f'Revert the change "{title.text}"'


def _from_commits(evidence: Evidence) -> tuple[str, ...]:
    """A sentence for each commit, if there are few. To pick from many would pass off a part as the whole."""
    sentences = tuple(dict.fromkeys(filter(None, (_sentence(it, Kind.OTHER) for it in evidence.telling_subjects))))
    return sentences if len(sentences) <= _MOST_COMMITS else ()


def _with_facts(lead: Outline, evidence: Evidence) -> Outline:
    """The lead and the facts that it lacks, or those facts alone where they say the same more exactly."""
    text = " ".join(lead.changes)
    told = fact_sentences(_news(evidence, text))
    untold = [(facts, sentence) for facts, sentence in told if not all(is_told(it, text) for it in facts)]
    if not untold:
        return lead
    if text and evidence.retelling:
        return _with_one_fact(lead, *untold[0], evidence.retelling)
    added = tuple(sentence for _, sentence in untold[:_MOST_FACT_SENTENCES])
    subject = text.partition(" ")[2] if leading_verb(text) else text
    topic = {stem for stem in stems(subject) if not stem.isdigit()} - stems(_OF_ANY_FACT)
    if len(topic & stems(" ".join(added))) >= _SAYS_THE_SAME * len(topic):
        return Outline(added, ("diff",))
    return Outline((*lead.changes, *added), (*lead.sources, "diff")) if evidence.may_say_more else lead


def _with_one_fact(lead: Outline, facts: list[Fact], sentence: str, retelling: Retelling) -> Outline:
    """The fact goes into the author's sentence if that has room for it, and after it only as past notes would."""
    if named := with_flag_named(lead.changes[0], facts):
        return Outline((named, *lead.changes[1:]), (*lead.sources, "diff"))
    if retelling.says_more and (retelling.adds_sentences or facts[0].breaks):
        return Outline((*lead.changes, sentence), (*lead.sources, "diff"))
    return replace(lead, left_out=sentence)


def _news(evidence: Evidence, text: str) -> list[Fact]:
    """The facts worth telling. A dependency is one when updating it is the point, not when it came along."""
    diff = evidence.diff
    if text and evidence.retelling:
        # The fields, metrics and versions of a change are seldom what its note goes on to say.
        switches = [fact for fact in diff.visible_facts if fact.thing.sort in (Sort.FLAG, Sort.GATE)]
        # What goes with the thing that the title removes is no further news.
        return [fact for fact in switches if not (fact.breaks and kind_by_verb(text) is Kind.REMOVAL)]
    updates = [fact for fact in diff.facts if fact.change is Difference.VERSION]
    if text and not is_update(evidence.title, evidence.kind):
        return diff.visible_facts
    named = [fact for fact in updates if is_named(fact, text)]
    return diff.visible_facts + (named or (updates if len(updates) <= _MOST_FACT_SENTENCES else []))
