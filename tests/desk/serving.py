"""`relnote edit` as a process of its own, and a person at its page."""

import subprocess
import sys
from contextlib import contextmanager

from tests.terminal import own_environment


@contextmanager
def served(folder, *options, **settings):
    """Run the command in the folder, and give the address that it prints."""
    command = [sys.executable, "-m", "bot", "edit", "--no-open", *map(str, options)]
    environment = own_environment(folder, **settings)
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


class Person:
    def __init__(self, page, address):
        self.page = page
        page.goto(address)

    def wait(self):
        self.page.wait_for_selector("body:not([aria-busy=true])")

    def row(self, words):
        return self.page.locator(".row", has=self.page.locator(".text, .words", has_text=words)).first

    def choose(self, words):
        self.row(words).click(position={"x": 6, "y": 8})

    def click(self, button, on=None):
        if on:
            self.choose(on)
        self.page.locator(".current, nav, dialog").get_by_role("button", name=button).click()
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def type(self, text):
        self.page.get_by_label("The entry's words").fill(text)

    @property
    def release(self):
        """The headings and entries under the release's own heading."""
        return [text.strip() for text in self.page.locator("article .text").all_text_contents()[1:]]

    @property
    def status(self):
        return self.page.text_content("#status")
