"""What a person's browser does during `relnote setup`."""

import html
import re
import signal

import requests

from tests.harness import wait_for

NO_APP = dict.fromkeys(["GITHUB_APP_ID", "GITHUB_PRIVATE_KEY", "GITHUB_WEBHOOK_SECRET"])


def page_of(process):
    return wait_for(lambda: re.search(r"Open (\S+) and", process.output), lambda: process.output)[1]


def finish(process):
    """Stop waiting for a reload of the last page, and return the exit code."""
    wait_for(lambda: "The page stays up" in process.output, lambda: process.output)
    process.popen.send_signal(signal.SIGINT)
    return process.popen.wait(60)


def confirm(url):
    """Send the page's form to GitHub, and return the link that leads back."""
    page = requests.get(url, timeout=30).text
    action, manifest = (html.unescape(re.search(f'{name}="(.*?)"', page)[1]) for name in ("action", "value"))
    return html.unescape(re.search('href="(.*?)"', requests.post(action, {"manifest": manifest}, timeout=30).text)[1])
