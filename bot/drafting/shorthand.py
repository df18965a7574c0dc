"""What programmers shorten in a title, and a changelog spells out."""

import re

_LONG_FORMS = {
    "arg": "argument",
    "dep": "dependency",
    "deps": "dependencies",
    "dir": "directory",
    "dirs": "directories",
    "env var": "environment variable",
    "lib": "library",
    "libs": "libraries",
    "msg": "message",
    "nil panic": "nil pointer panic",
    "npe": "null pointer exception",
    "param": "parameter",
    "repo": "repository",
    "repos": "repositories",
    "w/": "with",
    "w/o": "without",
}
# In code, in quotes, or before a word such as "flag", it is a name.
_SHORT = re.compile(
    rf"""`[^`]*`|"[^"]*"|'[^']*'|(?<= )(?P<short>{"|".join(map(re.escape, _LONG_FORMS))})(?P<plural>s?)(?=$|,? )"""
    r"(?! (?:flag|field|option|command|subcommand|parameter|key|label|package|module|folder|directory|scope|tool)s?\b)"
)
_ARTICLE = re.compile(r"\ba(?= (?:argument|environment variable)\b)|\ban(?= (?:null pointer|message)\b)")


def spelt_out(sentence: str) -> str:
    spelt = _SHORT.sub(_long_form, sentence)
    return _ARTICLE.sub(lambda it: "an" if it[0] == "a" else "a", spelt) if spelt != sentence else sentence


def _long_form(match: re.Match[str]) -> str:
    if not match["short"]:
        return match[0]
    return _LONG_FORMS.get(match[0]) or _LONG_FORMS[match["short"]] + match["plural"]
