"""Pages on which a person opens a pull request and sees what the App does to it."""

from urllib.parse import parse_qsl

from jinja2 import Environment
from markdown_it import MarkdownIt

from tests.standin.exchange import Reply, route

HEAD = """<!doctype html><title>GitHub stand-in</title><style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 1rem auto; padding: 0 1rem }
section { border: 1px solid #d1d9e0; border-radius: 6px; padding: 0 1rem .5rem; margin: 1rem 0 }
pre, code { background: #f6f8fa; white-space: pre-wrap } pre { padding: .7rem }
summary { cursor: pointer } sub { color: #59636e } code { padding: .1em .3em; border-radius: 4px; font-size: 85% }
pre code { padding: 0 } textarea, input { width: 100%; box-sizing: border-box; margin: .3rem 0 } form { margin: 1rem 0 }
</style>"""

HOME = """{% for repo in repos %}<h1>{{ repo.full_name }}</h1>
{% for pull in repo.pulls.values() %}<p><a href="{{ pull.url }}">#{{ pull.number }} {{ pull.title }}</a>{% endfor %}
<form method="post" action="/{{ repo.full_name }}/compare"><input name="title" value="Add a --quiet flag">
<textarea name="body" rows="6">```release-note\nadd a --quiet flag\n```</textarea><button>Open a pull request</button>
</form>{% endfor %}"""

PULL = """<a href="/">All pull requests</a> · <a href="">Reload, to see what the App did</a>
<h1>{{ pull.title }} #{{ pull.number }}{{ " (merged)" if pull.merged_at }}</h1>
<p>{% for label in pull.labels %}<code>{{ label }}</code> {% endfor %}
<form method="post"><textarea name="body" rows="6">\n{{ pull.body }}</textarea>
<button>Save the description</button></form>
{% for post in pull.comments + pull.reviews %}
<section class="post"><p><b>{{ post.author }}</b> {{ post.reactions | map("last") | join(" ") }}</p>
{{ markdown(post.body) | safe }}</section>
{% endfor %}
{% if pull.check %}<section><p><b>Check: {{ pull.check.conclusion }}.</b> {{ pull.check.title }}</p>
{{ markdown(pull.check.summary or "") | safe }}<form method="post">{% for action in pull.check.actions %}
<button name="button" value="{{ action.identifier }}">{{ action.label }}</button>{% endfor %}
</form></section>{% endif %}
<form method="post"><textarea name="comment" rows="3"></textarea><button>Comment</button></form>
{% if not pull.closed_at %}
<form method="post"><button name="merge" value="squash">Squash and merge</button></form>{% endif %}"""


def page(content, status=200):
    # Comments are rendered with their HTML, so scripts are shut out.
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy}
    return Reply((HEAD + content).encode(), status, headers)


def _rendered(template, **values):
    markdown = MarkdownIt().enable("table").render
    return page(Environment(autoescape=True).from_string(template).render(markdown=markdown, **values))


def _form(request):
    return dict(parse_qsl(request.data.decode(), keep_blank_values=True))


@route("GET /", "browser")
def home(request):
    return _rendered(HOME, repos=request.github.repos.values())


@route("POST /{owner}/{repo}/compare", "browser")
def open_pull(request):
    form = _form(request)
    return Reply(b"", 303, {"Location": request.repo.open_pull(form["body"], title=form["title"]).url})


@route("GET /{owner}/{repo}/pull/{pull_number}", "browser")
def show_pull(request, pull_number):
    return _rendered(PULL, pull=request.pull(pull_number))


@route("POST /{owner}/{repo}/pull/{pull_number}", "browser")
def act_on_pull(request, pull_number):
    pull = request.pull(pull_number)
    actions = {"body": pull.edit, "comment": pull.comment, "button": pull.click, "merge": pull.merge}
    for name, value in _form(request).items():
        actions[name](value)
    return Reply(b"", 303, {"Location": pull.url})
