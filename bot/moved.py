"""Keeps the import paths of earlier releases working. New code imports from the present paths."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# An old module or name, and where it is now. A name's own row wins over that of its module.
MOVED = {
    "bot.cli.batch": "bot.cli.sources",
    "bot.cli.doctor": "bot.cli.setup",
    "bot.cli.doctor:command": "bot.cli.setup:doctor",
    "bot.cli.ranges": "bot.cli.options",
    "bot.cli.ranges:named_repo": "bot.cli.sources:named_repo",
    "bot.cli.ranges:print_document": "bot.cli.terminal:print_document",
    "bot.cli.ranges:say": "bot.cli.terminal:say",
    "bot.cli.serve:command": "bot.cli.serve:serve",
    "bot.cli.setup:command": "bot.cli.setup:setup",
    "bot.cli.worker": "bot.cli.serve",
    "bot.cli.worker:command": "bot.cli.serve:worker",
    "bot.commands.edits": "bot.commands.handlers",
    "bot.commands.parse": "bot.commands.request",
    "bot.commands.request:Progress": "bot.commands.request:CommandRun",
    "bot.commands.request:Request": "bot.commands.request:CommandRequest",
    "bot.commands.reviewing": "bot.commands.handlers",
    "bot.drafting.articles": "bot.text.english.articles",
    "bot.drafting.changes": "bot.drafting.from_diff",
    "bot.drafting.effects": "bot.drafting.from_description",
    "bot.drafting.finish": "bot.drafting.propose",
    "bot.drafting.kinds": "bot.change.kinds",
    "bot.drafting.need": "bot.drafting.needs_note",
    "bot.drafting.prefixes": "bot.history.prefixes",
    "bot.drafting.sentences": "bot.drafting.from_title",
    "bot.drafting.styling": "bot.drafting.propose",
    "bot.drafting.synonyms": "bot.history.synonyms",
    "bot.drafting.title": "bot.change.title",
    "bot.drafting.verbs": "bot.text.english.titles",
    "bot.drafting.work": "bot.change.kinds",
    "bot.drafting.work:NAMES": "bot.change.kinds:WORK_NAMES",
    "bot.github.bulk_drafts": "bot.github.bulk",
    "bot.github.bulk_pulls": "bot.github.bulk_range",
    "bot.github.transport:Reply": "bot.github.transport:HttpReply",
    "bot.github.transport:api_url": "bot.local.environment:api_url",
    "bot.history.changelog": "bot.history.read.changelog",
    "bot.history.citing": "bot.history.index",
    "bot.history.claims": "bot.history.statements",
    "bot.history.credits": "bot.text.entry",
    "bot.history.headings": "bot.history.read.headings",
    "bot.history.headings:LABEL_LEVEL": "bot.notes.headings",
    "bot.history.headings:plain_title": "bot.notes.headings",
    "bot.history.headings:Place": "bot.history.read.headings:Placement",
    "bot.history.names": "bot.history.index",
    "bot.history.outline": "bot.history.read.outline",
    "bot.history.overtaking": "bot.history.lifecycle",
    "bot.history.records": "bot.history.read.records",
    "bot.history.reverting": "bot.change.reverts",
    "bot.history.sameness": "bot.history.duplicates",
    "bot.history.shipping": "bot.history.sources",
    "bot.history.slips": "bot.history.typos",
    "bot.history.sources:Source": "bot.history.sources:NoteSource",
    "bot.history.terms": "bot.history.search",
    "bot.history.versions": "bot.text.versions",
    "bot.jobs.catch_up": "bot.jobs.missed_events",
    "bot.jobs.door": "bot.jobs.webhook_priority",
    "bot.jobs.pacing": "bot.jobs.rate_limits",
    "bot.jobs.retries": "bot.jobs.runner",
    "bot.jobs.right_of_way": "bot.jobs.webhook_priority",
    "bot.jobs.runner:Outcome": "bot.jobs.runner:JobResult",
    "bot.jobs.tuning": "bot.local.environment",
    "bot.jobs.upkeep": "bot.jobs.heartbeat",
    "bot.jobs.webhook_priority:Door": "bot.jobs.webhook_priority:TimedDatabaseCalls",
    "bot.jobs.webhook_priority:RightOfWay": "bot.jobs.webhook_priority:WebhookPriority",
    "bot.jobs.work": "bot.jobs.encoding",
    "bot.jobs.worker:Settings": "bot.jobs.worker:WorkerSettings",
    "bot.model.ledger:Change": "bot.model.ledger:NoteEdit",
    "bot.model.ledger:Shown": "bot.model.ledger:ShownDraft",
    "bot.model.present": "bot.model.actions",
    "bot.model.present:Present": "bot.model.actions:Posted",
    "bot.notes.backports": "bot.change.backports",
    "bot.notes.english": "bot.text.english",
    "bot.notes.english.grammar": "bot.text.english.grammar",
    "bot.notes.english.language": "bot.text.english.grammar",
    "bot.notes.english.verbs": "bot.text.english.verbs",
    "bot.notes.english.words": "bot.text.english.words",
    "bot.notes.markdown": "bot.text.markdown",
    "bot.notes.markers": "bot.notes.fences",
    "bot.notes.markup": "bot.text.escape",
    "bot.notes.prose": "bot.text.prose",
    "bot.notes.shapes": "bot.text.shapes",
    "bot.onboarding.offer": "bot.onboarding.template",
    "bot.patches": "bot.change.diff",
    "bot.patches.declarations": "bot.change.diff.declarations",
    "bot.patches.facts": "bot.change.diff.facts",
    "bot.patches.facts:Change": "bot.change.diff.facts:Difference",
    "bot.patches.golang": "bot.change.diff.languages",
    "bot.patches.hunks": "bot.change.diff.hunks",
    "bot.patches.near_names": "bot.rules.diff",
    "bot.patches.near_names:near_names": "bot.rules.diff:_near_names",
    "bot.patches.paths": "bot.change.diff.paths",
    "bot.patches.python": "bot.change.diff.languages",
    "bot.patches.typescript": "bot.change.diff.languages",
    "bot.patches.versions": "bot.change.diff.versions",
    "bot.release.accounts": "bot.release.outcomes",
    "bot.release.accounts:Outcome": "bot.release.outcomes:ReleaseOutcome",
    "bot.release.audit_table": "bot.release.audit",
    "bot.release.bullets": "bot.release.forms",
    "bot.release.oversights": "bot.release.krel",
    "bot.release.oversights:unused_maps": "bot.release.maps:unused_maps",
    "bot.release.preview": "bot.release.forms",
    "bot.release.reverts": "bot.release.merged",
    "bot.release.reverts:Change": "bot.release.merged:PullOrCommit",
    "bot.release.sections": "bot.release.forms",
    "bot.release.tickets": "bot.change.tickets",
    "bot.review.label_war": "bot.review.plan",
    "bot.rules.engine:Checked": "bot.rules.engine:CheckedPull",
    "bot.rules.other_readers": "bot.rules.blocks",
    "bot.rules.wording.literals": "bot.rules.wording.code_spans",
    "bot.rules.wording.markup": "bot.rules.wording.markdown",
    "bot.rules.wording.messages": "bot.text.escape",
    "bot.rules.wording.openings": "bot.rules.wording.voice",
    "bot.rules.wording.phrases": "bot.rules.wording.style",
    "bot.rules.wording.versions": "bot.rules.wording.style",
    "bot.service.asks": "bot.review.incoming",
    "bot.service.checkout": "bot.local.checkout",
    "bot.service.environment": "bot.local.environment",
    "bot.service.files": "bot.local.files",
    "bot.service.history_files": "bot.local.history_files",
    "bot.service.history_journal": "bot.service.history_import",
    "bot.service.history_remote": "bot.service.repository",
    "bot.service.local_branch": "bot.local.git",
    "bot.service.model_drafts": "bot.service.drafts",
    "bot.service.release_files": "bot.local.release_files",
    "bot.service.release_files:save_text": "bot.local.files:save_text",
    "bot.service.workflow": "bot.service.action",
    "bot.settings.document": "bot.settings.parse",
    "bot.settings.drafting": "bot.settings.config",
    "bot.settings.history": "bot.settings.config",
    "bot.settings.manifest": "bot.settings.shipped",
    "bot.settings.phrasebook": "bot.text.prose",
    "bot.settings.release": "bot.settings.config",
    "bot.store.jobs:Claim": "bot.store.jobs:JobClaim",
    "bot.store.pools": "bot.store.database",
}

# The values that writes through an old path have replaced, by present module and name.
_replaced: dict[tuple[ModuleType, str], list[object]] = {}


def _home(module: ModuleType, name: str) -> tuple[ModuleType, str] | None:
    """The present module and name of something that has left `module`."""
    if name.startswith("__") or name in vars(module) or f"{module.__name__}.{name}" in MOVED:
        return None
    place = MOVED.get(f"{module.__name__}:{name}") or MOVED.get(module.__name__)
    if place is None:
        return None
    path, _, new_name = place.partition(":")
    return importlib.import_module(path), new_name or name


class _ForwardingModule(ModuleType):
    """Passes the use of a moved name on to its present home. Writes go there too, so that patching works."""

    def __getattr__(self, name: str) -> object:
        if f"{self.__name__}.{name}" in MOVED:
            return importlib.import_module(f"{self.__name__}.{name}")
        if home := _home(self, name):
            return getattr(*home)
        if name == "__all__":
            return self._public_names()
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def _public_names(self) -> list[str]:
        """What `import *` takes."""
        names = list(vars(self))
        names += [old.partition(":")[2] for old in MOVED if old.startswith(f"{self.__name__}:")]
        if self.__name__ in MOVED:
            present = importlib.import_module(MOVED[self.__name__])
            names += getattr(present, "__all__", vars(present))
        return [name for name in names if not name.startswith("_")]

    def __setattr__(self, name: str, value: object) -> None:
        home = _home(self, name)
        if home and hasattr(*home):
            _replaced.setdefault(home, []).append(getattr(*home))
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # A patcher finds no such name in this module's own `__dict__`, so it undoes its write by deleting it.
        home = _home(self, name)
        if home and _replaced.get(home):
            setattr(*home, _replaced[home].pop())
        else:
            super().__delattr__(name)


class _SourceLoader(SourceFileLoader):
    """Loads a module that is still in its place, but that some names have left."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ForwardingModule(spec.name)


class _EmptyLoader(_SourceLoader):
    """Loads a module that is gone, and so has no code of its own."""

    def exec_module(self, module: ModuleType) -> None:
        pass


class _Finder:
    """Python's import hook for the paths in `MOVED`."""

    def __init__(self) -> None:
        self._old_paths = {place.partition(":")[0] for place in MOVED}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._old_paths:
            return None
        spec = PathFinder.find_spec(name, path)
        if name in MOVED or spec is None or spec.origin is None:
            return ModuleSpec(name, _EmptyLoader(name, ""), is_package=True)
        spec.loader = _SourceLoader(name, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
