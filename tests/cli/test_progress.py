"""Long work shows progress on a terminal, and nowhere else."""

import os
import pty

import pytest

from bot.cli import terminal


@pytest.mark.slow
def test_a_terminal_is_shown_the_seconds_and_then_cleared(monkeypatch):
    screen, device = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(device, "w") as stream:
        monkeypatch.setattr("sys.stderr", stream)
        with terminal.showing_progress("Reading"):
            assert shown.read(100).startswith(b"\r\x1b[KReading: 2 s")
        os.write(device, b"Done")
        assert b"".join(iter(lambda: shown.read(1), b"D")).endswith(b"\r\x1b[K")


def test_a_log_gets_only_the_messages(capfd):
    with terminal.showing_progress("Reading"):
        terminal.say("One.")
    assert capfd.readouterr().err == "One.\n"
