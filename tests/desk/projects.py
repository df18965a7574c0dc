"""Small projects to edit, one for each way in which a release is laid out."""

from tests.clones import Clone

STYLE = "style: {tense: past, capital: upper, final_period: require}\n"
NOTES = {
    1: "add a cache",
    2: "Fixed a hang.",
    3: None,
    4: "Added a secret knob.",
    5: "Added a secret knob.",
    6: "Removed the old parser.",
    7: "Fixed a leak.",
    8: "- Added a pager.\n- Fixed the scroll bar.",
    9: "NONE",
}
_FIRST = "## [1.0.0] - 2031-01-05\n\n### Added\n\n- First. (#90)\n"
_TAGS = """changelog:
  heading: '## {version} / {date}'
  section: ''
  entry: '* [{section}] {text} #{number}'
  sections: {CHANGE: [change], FEATURE: [feature], BUGFIX: [bugfix]}
"""
_LISTED = """## Unreleased

Read this first.

### Added

* Added a lamp. (#40, @contributor)
* Added a switch
  for the lamp.

### Mended

* Mended the door:
  * its hinge
  * its lock

"""
_TAGGED = "## main / unreleased\n\n* [FEATURE] Add a lamp. #40\n* [BUGFIX] Fix the door.\n* [CHANGE] Drop a key.\n\n"
_BUILT_IN = "changelog: {form: keep-a-changelog}\n"
_RST = "changelog: {path: NEWS.rst}\n"
LAYOUTS = {
    "sections": (_BUILT_IN, "CHANGELOG.md", f"# Changelog\n\n{_FIRST}"),
    "found": ("", "CHANGELOG.md", f"# Changelog\n\n{_FIRST}"),
    "unreleased": (_BUILT_IN, "CHANGELOG.md", f"# Changelog\n\n{_LISTED}{_FIRST}"),
    "tags": (_TAGS, "CHANGELOG.md", "## 1.0.0 / 2031-01-05\n\n* [FEATURE] First. #90\n"),
    "unreleased tags": (_TAGS, "CHANGELOG.md", f"{_TAGGED}## 1.0.0 / 2031-01-05\n\n* [FEATURE] First. #90\n"),
    "kubernetes": ("changelog: {form: kubernetes}\n", "CHANGELOG.md", "# v1.0.0\n\n- First. (#90)\n"),
    "rst": (_RST, "NEWS.rst", "1.0.0 (2031-01-05)\n------------------\n\n- First.\n"),
}


def project(folder, layout="sections", notes=NOTES):
    config, name, changelog = LAYOUTS[layout]
    clone = Clone(folder / "widgets")
    clone.commit("Start", {".github/relnote.yml": STYLE + config, name: changelog})
    clone.git("tag", "v1.0.0")
    for number, note in notes.items():
        block = f"\n\n```release-note\n{note}\n```" if note else ""
        title = f"Change {number}" if note else "Add a dark theme"
        clone.commit(f"{title} (#{number}){block}", {"main.py": f"version = {number}\n"})
    clone.commit("Speed up the start", {"main.py": ""})
    clone.changelog, clone.maps = clone.root / name, clone.root / ".github/relnote-maps.yaml"
    return clone
