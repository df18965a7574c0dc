"""Note files as people write them, sound and not. Each note has a mark by which it is found in a changelog."""

import re
from textwrap import indent

MARK = re.compile(r"mark\d+")


def mostly(rng, usual, *others):
    """Pick the usual value most of the time, so that a file seldom has two faults."""
    return rng.choice(others) if rng.random() < 0.25 else usual


def words(rng):
    forms = ["Fixed a crash in {}.", "fix teh {} cache", "Cache: added --{} flag", "`{}` is gone", "It's {} # of 2."]
    return rng.choice(forms).format(f"mark{rng.randrange(10**6)}")


def paragraphs(rng):
    return words(rng) + rng.choice(["", "", f"\n{words(rng)}", f"\n\n{words(rng)}"])


def yaml_value(rng, margin=""):
    block = indent(paragraphs(rng), f"{margin}  ")
    quoted = "'" + words(rng).replace("'", "''") + "'"
    return rng.choice([words(rng).replace("#", "no."), f'"{words(rng)}"', quoted, f"|\n{block}", f">-\n{block}"])


def saved(rng, text):
    text = mostly(rng, text, text.rstrip(), text + "\n\n")
    return mostly(rng, text, text.replace("\n", "\r\n"))


def towncrier(rng):
    issue = mostly(rng, "12", "7", "007", "_calm", "_v1.2", "+calm", "fix-exit", "_a.template")
    note_type = mostly(rng, rng.choice(["bugfix", "feature"]), "bugfx", "Bugfix", "doc")
    name = f"{issue}.{note_type}{mostly(rng, '', '.1', '.0')}{rng.choice(['', '.rst', '.md'])}"
    text = mostly(rng, paragraphs(rng), f"- {words(rng)}", f"\n{words(rng)}", "")
    return f"{mostly(rng, 'news', 'news/more')}/{name}", saved(rng, text + "\n")


def changesets(rng):
    names = mostly(rng, ["'@acme/core'"], ['"@acme/ui"', "'@acme/core'"], ["@acme/ui"], ["'@acme/cor'"], ["site"], [])
    names += mostly(rng, [], ["'@acme/demo'"], names[:1])
    front = "".join(f"{name}: {mostly(rng, 'patch', 'minor', 'major', 'Patch', 'fix', '')}\n" for name in names)
    form = mostly(rng, "---\n{}---\n\n{}\n", "\ufeff---\n{}---\n{}\n", "\n---\n{} --- \n{}", "{}---\n{}", "---\n{}\n{}")
    name = mostly(rng, "calm.md", "template.md", "calm.txt", ".calm.md", "calm.MD")
    return f".changeset/{name}", saved(rng, form.format(front, mostly(rng, paragraphs(rng), "", paragraphs(rng))))


def changie(rng):
    lines = [
        mostly(rng, "project: ui", "project: UI", ""),
        mostly(rng, "kind: fixed", "kind: Changed", "kind: Bug fixes", "kind: Fixed", ""),
        mostly(rng, f"body: {yaml_value(rng)}", f"body: [{words(rng)}]", f"note: {yaml_value(rng)}"),
        mostly(rng, "time: 2030-01-31T12:00:00.5+01:00", "time: 2030-01-31", "time: today", "", "kind: added"),
        mostly(rng, "custom:\n  Issue: '7'", "custom: {Issue: 7, Risk: low}", "custom: 7", "custom: {Issue: [7]}", ""),
    ]
    return f".changes/unreleased/{mostly(rng, 'a.yaml', 'a.yml', 'config.yaml')}", saved(rng, "\n".join(lines) + "\n")


def reno(rng):
    lines = [mostly(rng, "---", "# A comment.", "")]
    for section in rng.sample(["fixes", "features", "upgrade", mostly(rng, "other", "bugs")], rng.randint(1, 2)):
        items = "".join(f"\n  - {yaml_value(rng, '  ')}" for _ in range(rng.randint(1, 2)))
        lines.append(f"{section}:{mostly(rng, items, f' {yaml_value(rng)}', '')}")
    lines.append(mostly(rng, "", f"prelude: {yaml_value(rng)}"))
    name = mostly(rng, "calm-0123456789abcdef.yaml", "calm-aaaaaaaaaaaaaaaa.yaml", "calm.yaml", "calm.yml")
    return f"releasenotes/notes/{name}", saved(rng, "\n".join(lines) + "\n")


def scriv(rng):
    is_markdown, parts = rng.random() < 0.5, []
    for title in rng.sample(["Added", "Fixed", "Securty", ""], rng.randint(1, 3)):
        bullets = [f"- {indent(paragraphs(rng), '  ').lstrip()}" for _ in range(rng.randint(1, 2))]
        heading = title and (f"### {title}" if is_markdown else f"{title}\n{'.' * len(title)}")
        part = f"{heading}\n\n" + mostly(rng, "\n".join(bullets), words(rng), "\n\n".join(bullets))
        parts.append(mostly(rng, part, f"<!--\n{part}\n-->" if is_markdown else indent(part, ".. ")))
    name = mostly(rng, "calm", "_calm", "README") + mostly(rng, ".md" if is_markdown else ".rst", ".txt")
    return f"changelog.d/{name}", saved(rng, "\n\n".join(parts) + "\n")


def chloggen(rng):
    lines = [
        f"change_type: {mostly(rng, 'bug_fix', 'breaking', 'bugfix')}",
        f"component: {mostly(rng, 'packages/ui', 'ui')}",
        f"note: {yaml_value(rng)}",
        f"issues: {mostly(rng, '[12]', '[7, 12]', '[]')}",
        mostly(rng, "", f"subtext: {yaml_value(rng)}", "change_logs: [api]"),
    ]
    rng.shuffle(lines)
    return ".chloggen/calm.yaml", saved(rng, "\n".join(lines) + "\n")


def go_changelog(rng):
    forms = [mostly(rng, "```release-note:bug\n{}\n```", "~~~release-note:bug\n{}\n~~~", "{}") for _ in range(2)]
    return ".changelog/12.txt", saved(rng, "\n\n".join(form.format(paragraphs(rng)) for form in forms) + "\n")


def plain(rng):
    forms = ["- {} (#9)", "### Fixed\n\n- {}", "---\ntitle: {}\n---\nfix teh cache", "+++\nkind = 'fix'\n+++\n{}"]
    return "changelogs/unreleased/12-sam-small.md", saved(rng, mostly(rng, "{}", *forms).format(words(rng)) + "\n")


GENERATORS = {
    make.__name__.replace("_", "-"): make
    for make in (towncrier, changesets, changie, reno, scriv, chloggen, go_changelog, plain)
}
