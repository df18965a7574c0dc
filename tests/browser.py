"""Headless Chromium, kept to this machine."""

import os
import shutil

import pytest

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_command(profile_dir):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    return ["chromium", "--headless", "--disable-gpu", f"--user-data-dir={profile_dir}", *OFFLINE, *as_root]
