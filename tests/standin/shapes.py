"""The JSON of things that appear both in replies and in events."""

import time
import zlib


def timestamp(seconds):
    return None if seconds is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def user(login):
    kind = "Bot" if login.endswith("[bot]") else "User"
    return {"login": login, "id": zlib.crc32(login.lower().encode()), "type": kind, "site_admin": False}


def app(github, app):
    return {
        "id": app.id,
        "client_id": app.client_id,
        "slug": app.slug,
        "name": app.slug,
        "owner": user(app.owner),
        "html_url": f"{github.web_url}/apps/{app.slug}",
        "permissions": app.permissions,
        "events": app.events,
    }


def installation(github, installation):
    return {
        "id": installation.id,
        "app_id": github.app.id,
        "app_slug": github.app.slug,
        "account": {**user(installation.account), "type": "Organization"},
        "target_type": "Organization",
        "repository_selection": "selected",
        "html_url": f"{github.web_url}/organizations/{installation.account}/settings/installations/{installation.id}",
        "permissions": installation.permissions,
        "events": github.app.events,
        "suspended_at": timestamp(github.started_at) if installation.suspended else None,
    }


def api_url(repo):
    return f"{repo.github.url}/repos/{repo.full_name}"


def repository_name(repo):
    """Installation events give this much and no owner."""
    return {"id": repo.id, "name": repo.name, "full_name": repo.full_name, "private": repo.private}


def repository(repo):
    return {
        **repository_name(repo),
        "owner": {**user(repo.owner), "type": "Organization"},
        "url": api_url(repo),
        "html_url": f"{repo.github.web_url}/{repo.full_name}",
        "default_branch": repo.default_branch,
        "archived": repo.archived,
        "fork": False,
    }


def _issue_fields(pull):
    return {
        "id": pull.id,
        "number": pull.number,
        "html_url": pull.url,
        "state": "closed" if pull.closed_at else "open",
        "locked": pull.locked,
        "draft": pull.draft,
        "title": pull.title,
        "body": pull.body or None,
        "user": user(pull.author),
        "author_association": "CONTRIBUTOR",
        "labels": [pull.repo.label(name) for name in pull.labels],
        "created_at": timestamp(pull.created_at),
        "updated_at": timestamp(pull.updated_at),
        "closed_at": timestamp(pull.closed_at),
    }


def listed_pull(pull):
    """Lists leave out `merged` and the counts."""
    base = head = repository(pull.repo)
    if pull.fork:
        name = f"{pull.author}/{pull.repo.name}"
        head = {**base, "id": pull.id, "full_name": name, "owner": user(pull.author), "fork": True}
        head["html_url"] = f"{pull.github.web_url}/{name}"
    return {
        **_issue_fields(pull),
        "url": f"{api_url(pull.repo)}/pulls/{pull.number}",
        "merged_at": timestamp(pull.merged_at),
        "merge_commit_sha": pull.merge_commit_sha,
        "head": {"ref": f"topic-{pull.number}", "sha": pull.head_sha, "repo": head},
        "base": {"ref": pull.base, "sha": pull.base_commit.sha, "repo": base},
    }


def pull(pull):
    return {
        **listed_pull(pull),
        "merged": pull.merged_at is not None,
        "comments": len(pull.comments),
        "review_comments": len(pull.review_comments),
        "commits": len(pull.commits),
        "changed_files": len(pull.files),
    }


def issue(pull):
    link = {"url": f"{api_url(pull.repo)}/pulls/{pull.number}", "merged_at": timestamp(pull.merged_at)}
    return {**_issue_fields(pull), "comments": len(pull.comments), "pull_request": link}


def comment(pull, comment):
    github = pull.github
    return {
        "id": comment.id,
        "url": f"{api_url(pull.repo)}/issues/comments/{comment.id}",
        "html_url": f"{pull.url}#issuecomment-{comment.id}",
        "user": user(comment.author),
        "author_association": "NONE",
        "body": comment.body,
        "created_at": timestamp(comment.created_at),
        "updated_at": timestamp(comment.updated_at),
        "performed_via_github_app": app(github, github.app) if comment.author == github.app.login else None,
        "reactions": {
            "total_count": len(comment.reactions),
            **{
                content: sum(given == content for _, given in comment.reactions)
                for content in ("+1", "-1", "laugh", "hooray", "confused", "heart", "rocket", "eyes")
            },
        },
    }


def check_suite(repo, sha, owner):
    # GitHub names neither the pull request nor the branch of a fork.
    pulls = [each for each in repo.pulls.values() if each.head_sha == sha and not each.fork and not each.closed_at]
    return {
        "id": zlib.crc32(sha.encode()),
        "head_sha": sha,
        "head_branch": f"topic-{pulls[0].number}" if pulls else None,
        "app": app(repo.github, owner),
        "pull_requests": [
            {"id": each.id, "number": each.number, "head": {"sha": sha}, "base": {"ref": each.base}} for each in pulls
        ],
    }


def check_run(repo, run):
    """As on GitHub, a run's buttons cannot be read back."""
    suite = check_suite(repo, run.head_sha, run.app)
    return {
        **{key: getattr(run, key) for key in ("id", "name", "head_sha", "status", "conclusion", "external_id")},
        "details_url": run.details_url,
        "url": f"{api_url(repo)}/check-runs/{run.id}",
        "started_at": timestamp(run.created_at),
        "completed_at": timestamp(run.created_at) if run.conclusion else None,
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
        },
        "app": suite["app"],
        "check_suite": suite,
        "pull_requests": suite["pull_requests"],
    }


def commit(repo, commit):
    signature = {"name": commit.author, "email": f"{commit.author}@example.com", "date": timestamp(commit.time)}
    return {
        "sha": commit.sha,
        "url": f"{api_url(repo)}/commits/{commit.sha}",
        "commit": {"message": commit.message, "author": signature, "committer": signature},
        "author": user(commit.author),
        "parents": [{"sha": parent.sha} for parent in commit.parents],
    }


def push(branch, before, after):
    old, new = before.files, after.files
    head = {
        "id": after.sha,
        "message": after.message,
        "timestamp": timestamp(after.time),
        "added": sorted(new.keys() - old.keys()),
        "removed": sorted(old.keys() - new.keys()),
        "modified": sorted(path for path in old.keys() & new.keys() if old[path] != new[path]),
    }
    return {
        "ref": f"refs/heads/{branch}",
        "before": before.sha,
        "after": after.sha,
        "created": False,
        "deleted": False,
        "forced": False,
        "commits": [head],
        "head_commit": head,
    }
