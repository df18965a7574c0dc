import pytest

from tests.cases import KUBERNETES, ROUGH

ROLES = {"triager": "triage", "reader": "read", "lead": "maintain"}


@pytest.fixture
def open_pull(app):
    def open_one(body, config="", repo_files=None, **options):
        repo = app.create_repo(config=KUBERNETES + config, roles=ROLES, files=repo_files)
        pull = repo.open_pull(body, **{"title": ROUGH, **options})
        app.settle()
        return pull

    return open_one


@pytest.fixture
def say(app):
    def comment(pull, text, by=None):
        posted = pull.comment(text, by=by)
        app.settle()
        return posted

    return comment
