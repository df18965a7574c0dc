"""Which package a release is of, in a repository that has several."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from bot.history.finding import is_changelog, package_of
from bot.model.errors import UserError
from bot.release.numbering import Distance, Numbering, names_folder, package_in

USUAL_CHANGELOG = "CHANGELOG.md"
_MANY_RELEASES = 10
_MANIFESTS = ("/package.json", "/Cargo.toml", "/go.mod", "/pyproject.toml", "/pubspec.yaml", "/pom.xml")


def package_changelog(paths: Sequence[str], tags: Iterable[str], named: str, here: str) -> str | None:
    """Give the changelog of the package that a tag has `named`, or else of the one that the folder `here` is in.

    A package has a changelog of its own, or else it has tags of its own beside those of others.
    """
    tagged = set(map(package_in, tags))
    built = (path.rpartition("/")[0] for path in paths if path.endswith(_MANIFESTS) and len(tagged) > 1)
    changelogs = {
        folder: f"{folder}/{USUAL_CHANGELOG}"
        for folder in built
        if any(names_folder(package, folder) for package in tagged)
    }
    changelogs |= {package_of(path): path for path in reversed(paths) if is_changelog(path, None) and package_of(path)}
    if named:
        folders = sorted(changelogs, key=lambda folder: (folder != named, len(folder)))
        return next((changelogs[folder] for folder in folders if names_folder(named, folder)), None)
    return changelogs.get(max((folder for folder in changelogs if f"{here}/".startswith(f"{folder}/")), default=""))


def folder_covered(changelog: str, paths: Iterable[str]) -> str:
    """Give the changelog's folder, if it is one of several side by side that each have such a file."""
    own = PurePosixPath(changelog)
    others = (PurePosixPath(path) for path in paths if path.endswith(f"/{own.name}") and path != changelog)
    return package_of(changelog) if any(other.parent.parent == own.parent.parent for other in others) else ""


def refuse_given_up_tags(previous: str, paths: Sequence[str], tags: Sequence[str], distance: Distance) -> None:
    """Refuse to release the whole repository if one of its packages has had many releases since `previous`."""
    busiest = Numbering.among(filter(package_in, tags), "", "", [])
    older = busiest.finals[_MANY_RELEASES:]
    if older and package_changelog(paths, tags, busiest.package, "") and distance(older[0])[1] < distance(previous)[1]:
        raise UserError(
            f"Since {previous}, the packages have had releases of their own, such as {busiest.finals[0]}. "
            "Run this in a package's folder, or give a tag with --from."
        )
