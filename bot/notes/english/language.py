"""Telling English from other languages in a line or two that is full of names."""

from bot.notes.english.grammar import CHANGE_VERBS
from bot.notes.english.verbs import find_verb
from bot.notes.english.words import FUNCTION_WORDS, is_english_word, word_set

_LAST_LATIN_LETTER = "\u024f"
_ONLY_ENGLISH = FUNCTION_WORDS - word_set("a an am as be do in is me no of on per so to via was we will also had over")
# The commonest small words of other languages in the Latin script.
_FOREIGN = word_set(
    "de la le les des du un une pour dans avec est et el los las una para por con que del en al em um uma não da di il "
    "che della der das den dem und für mit nicht ein eine beim von wird wurde het een van voor och att dla nie się ve "
    "bir için yang dan untuk"
)


def reads_as_english(prose: str, words: list[str]) -> bool:
    letters = [character for character in prose[:1000] if character.isalpha()]
    if sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters) / 20:
        return False
    sample = [word.lower() for word in words if word.isalpha() and word[1:].islower()]
    english = sum(word in _ONLY_ENGLISH for word in sample)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in sample)
    if english != foreign:
        return english > foreign
    reports_change = any((verb := find_verb(word)) and verb.base in CHANGE_VERBS for word in sample[:2])
    return reports_change or sum(map(is_english_word, sample)) >= len(sample) / 2 or len(sample) == 1
