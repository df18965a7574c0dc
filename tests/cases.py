"""Short ways to build what the pure core takes."""

from bot.model.pull import Pull
from bot.rules.catalog import load_config
from bot.rules.context import Context

NOTE = "Fixed a crash when the cache is empty."
ROUGH = "fix a crash when the cache is empty"
KUBERNETES = "preset: kubernetes\n"


def block(text, info="release-note"):
    return f"```{info}\n{text}\n```"


def described(text):
    return f"Some background.\n\n{block(text)}\n\nMore background."


def context_of(body, config="", *, parents=(), **pull):
    return Context(Pull(body, **pull), load_config(config), parents=parents)


def rules_in(review):
    return {finding.rule for finding in review.findings}
