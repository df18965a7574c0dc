"""An import's progress on disk: a line for each page read, so that nothing is asked for twice."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.model.earlier import EarlierNote
from bot.model.errors import UserError


class MergedNote(BaseModel):
    note: EarlierNote
    """Its text is empty for a pull request that has none, or has none any more."""
    reverts: tuple[int, ...] = ()
    merged_at: str


class Step(BaseModel):
    subject: str
    """The repository and the dialect: notes read for another cannot be reused."""
    next_page: int | None = 1
    """Of the list from the oldest pull request on; None once it has been read to its end."""
    current_at: str = ""
    """Whatever was updated after this has to be read again."""
    pulls: dict[int, MergedNote] = {}


class Journal:
    def __init__(self, path: Path, subject: str) -> None:
        self._path = path
        self.state = Step(subject=subject)
        try:
            lines = path.read_bytes().split(b"\n") if path.exists() else []
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}.") from None
        for line in lines:
            # A run that was killed may have left half a line. Its page is read again.
            with suppress(ValidationError):
                self._take(Step.model_validate_json(line))

    def add(self, pulls: dict[int, MergedNote], next_page: int | None, current_at: str) -> None:
        step = Step(subject=self.state.subject, next_page=next_page, current_at=current_at, pulls=pulls)
        try:
            with self._path.open("a", encoding="utf-8") as stream:
                stream.write("\n" + step.model_dump_json())
        except OSError as error:
            raise UserError(f"{self._path}: cannot write: {error.strerror}.") from None
        self._take(step)

    def _take(self, step: Step) -> None:
        if step.subject != self.state.subject:
            raise UserError(
                f"{self._path}: is from an import of another repository or preset. Delete it to start anew."
            )
        self.state.pulls.update(step.pulls)
        self.state.next_page, self.state.current_at = step.next_page, step.current_at
