"""Headless Chromium, kept to this machine."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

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


@contextmanager
def open_page(**options):
    """A Playwright page, for a test that has to click."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        yield browser.new_page(**options)
        browser.close()
