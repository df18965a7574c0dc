import pytest

from bot.commands.typos import commands_in


@pytest.mark.parametrize(
    ("comment", "commands"),
    [
        ("/release-note fix", [("/release-note fix", "")]),
        ("Thanks!\r\n/Release-Note   FIX  \r\n/lgtm", [("/release-note fix", "")]),
        ("/release-note ignore a b\n/release-note-none", [("/release-note ignore", "a b"), ("/release-note-none", "")]),
        ("/release-note fix.\n/release-note-none!", [("/release-note fix", ""), ("/release-note-none", "!")]),
        ("/release-note", [("/release-note", "")]),
        ("/release-note-non", [("/release-note-non", "")]),
        ("<!-- hint -->\n/release-note fix", [("/release-note fix", "")]),
        ("/release-note-edit\n```release-note\n/release-note fix\n```", [("/release-note-edit", "")]),
        ("Try /release-note fix", []),
        ("`/release-note fix`", []),
        ("``a\n/release-note fix\n``", []),
        ("```\n/release-note fix\n```", []),
        ("    /release-note fix", []),
        ("> /release-note fix", []),
        ("> Quoted\n/release-note fix", []),
        ("<!--\n/release-note fix\n-->", []),
        ("Text <!--\n/release-note fix\n-->", []),
        ("<pre>\n/release-note fix\n</pre>", []),
        ("/releasenote fix", [("/releasenote fix", "")]),
        ("/release_note_none", [("/release_note_none", "")]),
        ("/relnote: fix", [("/relnote fix", "")]),
        ("/release note fix", [("/release note fix", "")]),
        ("/release notes v1.2.0", []),
        ("/release-note-translate", []),
        ("/release-notes/1.2.md is out of date", []),
        ("/retest", []),
        ("/release now", []),
        ("/release-note edit Cancel now works", [("/release-note edit", "Cancel now works")]),
        ("/release-notes.md", []),
        ("/release-note approve cancel", [("/release-note approve cancel", "")]),
    ],
)
def test_commands(comment, commands):
    assert [(it.name, it.argument) for it in commands_in(comment)] == commands
