"""An editor's work on one release. The maps file is its only store, and is read again before each step."""

import os
from collections.abc import Mapping
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path

from bot.local.files import is_there, save_text
from bot.local.release_files import clone_of, map_texts, open_changelog, usual_maps_file
from bot.model.errors import UserError
from bot.origins.map_writing import HEADER, with_changes
from bot.origins.maps import read_maps
from bot.release.desk import Desk
from bot.release.request import ReleaseRequest
from bot.release.steps import STEPS, Step
from bot.service.delivering import Progress, deliver
from bot.service.release import read_release, with_name
from bot.tools.catalog import changelog_writer

Answer = dict[str, object]


class Editor:
    def __init__(self, request: ReleaseRequest, progress: Progress) -> None:
        is_here = not request.json_path and (not request.repo or clone_of(request.repo) == Path.cwd().resolve())
        self.request = replace(request, write=request.write or is_here, publish=False)
        self._progress = progress
        *self._other_paths, last = request.map_paths or [usual_maps_file(request.repo, request.json_path)]
        self._other_paths += [last] if last.is_dir() and any(last.rglob("*.y*ml")) else []
        self._path = last / "relnote-maps.yaml" if last.is_dir() else last
        self.maps_name = os.path.relpath(self._path)
        self.version = 0
        """Counts the changes, so that a step from a page that has not seen them all can be refused."""
        self.problem = ""
        """Why the files cannot be read as they are now."""
        self.undoable: list[tuple[str, str]] = []
        """The maps file before each step, with the row that the step was for."""
        self._read()

    def _read(self) -> None:
        texts = self._map_texts()
        self._release = read_release(self.request, read_maps(texts.items()), self._progress)
        changelog = self._release.changelog or self._release.listing.changelog
        self._file, self._on_disk = Path(changelog.name), changelog.text
        self.tool = changelog_writer(self._release.context.config, changelog.text)
        self.can_write = self.request.write and not self.tool
        self.is_read_only = bool(self.tool and not self.request.repo)
        self.desk = Desk(self._release, self._release.file_form)
        self._show(self._desk_for(texts), texts)

    def _map_texts(self) -> dict[str, str]:
        return map_texts([*self._other_paths, *filter(is_there, [self._path])])

    def _desk_for(self, texts: Mapping[str, str]) -> Desk:
        release = with_name(replace(self._release, maps=read_maps(texts.items())))
        desk = replace(self.desk, release=release)
        # A release that cannot be laid out is refused before it is saved or shown.
        _ = desk.rows
        return desk

    def _show(self, desk: Desk, texts: dict[str, str]) -> None:
        self.desk, self._texts = desk, texts
        self.version += 1

    def catch_up(self) -> None:
        """Take in what someone else has done to the maps or to the changelog."""
        try:
            texts = self._map_texts()
            if texts != self._texts:
                self.undoable.clear()
                self._show(self._desk_for(texts), texts)
            if self.request.write and open_changelog(self._file).text != self._on_disk:
                self._read()
            self.problem = ""
        except UserError as error:
            self.problem = f"{error} Nothing can be saved until that is mended."

    def take(self, asked: Mapping[str, str]) -> Answer:
        """Take the step that a page asks for, if that page is up to date."""
        self.catch_up()
        if self.problem:
            raise UserError(self.problem)
        if asked.get("version") != str(self.version):
            raise UserError("The release was changed elsewhere, so this step was not taken. Here it is as it is now.")
        name, row = asked.get("step", ""), self.desk.row(asked.get("row", ""))
        if name == "write" and self.can_write:
            return self._write()
        if name == "publish" and self.request.repo:
            request = replace(self.request, publish=True)
            url = deliver(replace(self.desk.release, request=request, changelog=None), self._progress)
            return {"message": f"Saved the draft release: {url}"}
        if name == "undo" and self.undoable:
            text, focus = self.undoable[-1]
            self._save(text)
            self.undoable.pop()
            return {"message": "Undone.", "focus": focus}
        if self.is_read_only or name not in STEPS or not row or row.is_locked:
            raise UserError("That step cannot be taken here.")
        changes, message = STEPS[name]
        other, before = self.desk.row(asked.get("other", "")), self._texts.get(str(self._path), HEADER)
        step = Step(row, asked.get("text", ""), asked.get("section", ""), asked.get("cites"), other)
        after = with_changes(before, str(self._path), changes(step))
        if after == before:
            return {"message": "That changes nothing."}
        self._save(after if after.strip() else HEADER)
        self.undoable.append((before, row.id))
        focus = next((each.id for each in self.desk.rows.values() if row.entry.source in each.accounts), "")
        return {"message": f"{message}. Saved to {self.maps_name}.", "focus": focus}

    def _save(self, text: str) -> None:
        texts = self._texts | {str(self._path): text}
        desk = self._desk_for(texts)
        if self._map_texts() != self._texts:
            raise UserError(f"{self.maps_name} was changed just now, so this step was not taken.")
        save_text(self._path, text)
        self._show(desk, texts)

    def _write(self) -> Answer:
        """Write the release. Until someone else changes the file, writing again replaces what was written."""
        release, before = self.desk.release, self._on_disk
        kept: list[str] = []
        deliver(release, kept.append, rewrites=True)
        self._on_disk = open_changelog(self._file).text
        difference = list(unified_diff(before.splitlines(), self._on_disk.splitlines(), lineterm=""))[2:]
        message = f"Wrote {release.name}." if difference else "The changelog has this release already."
        if kept:
            message += f" It was edited there, so it may differ from this page. {' '.join(kept)}"
        return {"message": f"{message} {release.gap}{'.' * bool(release.gap)}", "difference": difference}
