"""Short ways to build what the pure core takes."""

from bot.model.pull import ChangedFile, Pull
from bot.rules.catalog import load_config
from bot.rules.context import Context

NOTE = "Fixed a crash when the cache is empty."
ROUGH = "fix a crash when the cache is empty"
KUBERNETES = "preset: kubernetes\n"


def block(text, info="release-note"):
    return f"```{info}\n{text}\n```"


def described(text):
    return f"Some background.\n\n{block(text)}\n\nMore background."


def added(path, text):
    """A new file, with its patch as GitHub gives it."""
    lines = text.removesuffix("\n").split("\n") if text else []
    patch = "\n".join([f"@@ -0,0 +1,{len(lines)} @@", *(f"+{line}" for line in lines)])
    return ChangedFile(path, "added", patch if lines else "")


def context_of(body, config="", *, parents=(), **pull):
    return Context(Pull(body, **pull), load_config(config), parents=parents)


def rules_in(review):
    return {finding.rule for finding in review.findings}
