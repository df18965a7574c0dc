"""What a workflow's summary says of a draft release."""

from bot.release.prepared import PreparedRelease
from bot.text.escape import code, plain, sentence

_MOST_LISTED = 200


def job_summary(release: PreparedRelease, url: str | None, warnings: list[str]) -> str:
    """List what needs a person and what was left out on a guess. `warnings` are those of saving the draft."""
    needs, guesses = (
        [f"{plain(each.change.name)} {code(each.change.pull.title)}: {sentence(each.fate.reason)}" for each in accounts]
        for accounts in (release.missing, release.guesses)
    )
    needs += map(sentence, dict.fromkeys([*release.obstacles(), *release.all_warnings, *warnings]))
    head = f"[The draft]({url}) is up to date." if url else "No draft was saved."
    parts = ["## Draft release", " ".join([head, *map(sentence, release.remarks)]), release.summary]
    for title, items in (("Needs a person", needs), ("Left out on a guess", guesses)):
        if items:
            parts += [f"### {title}: {len(items):,}", "\n".join(f"- {item}" for item in items[:_MOST_LISTED])]
    return "\n\n".join(parts) + "\n"
