"""What the rules about earlier notes say of a pull request."""

from bot.history.index import History
from bot.model.pull import Pull
from bot.rules.catalog import all_rules, load_config
from bot.rules.context import Context
from bot.rules.engine import check_pull

RULES = {name for name, rule in all_rules().items() if rule.check.__module__ == "bot.rules.earlier"}


def findings(text, notes, *, above="", number=900, **details):
    pull = Pull(f"{above}\n\n````release-note\n{text}\n````", number, **details)
    return [it for it in check_pull(Context(pull, load_config(), History(notes))).findings if it.rule in RULES]
