"""A repository's config and pull request template, from its default branch."""

from cachetools import LRUCache, TTLCache

from bot.github.api import Api
from bot.github.contents import read_file, read_template
from bot.github.errors import TooLarge
from bot.local.files import decode
from bot.model.errors import UserError
from bot.model.limits import CONFIG_BYTES
from bot.model.pull import Repo
from bot.rules.catalog import load_config
from bot.settings.config import CONFIG_PATH, Config
from bot.settings.parse import ConfigError

_configs: LRUCache[bytes, Config] = LRUCache(256)
# Finding that there is no template takes three requests, and one that is ten minutes old does no harm.
_templates: TTLCache[int, str] = TTLCache(4_000_000, ttl=600, getsizeof=lambda text: len(text) + 1_000)


async def repository_config(api: Api, repo: Repo) -> Config:
    """Raises ConfigError when the file is invalid. An unreachable one raises too: it never means the defaults."""
    config = await config_at(api, repo, CONFIG_PATH)
    if config is None and repo.name != ".github":
        shared = Repo(repo.owner, ".github")
        config = await config_at(api, shared, f"{shared}/{CONFIG_PATH}")
    return config or _parsed(b"", CONFIG_PATH)


async def config_at(api: Api, repo: Repo, source: str, ref: str | None = None) -> Config | None:
    try:
        data = await read_file(api, repo, CONFIG_PATH, CONFIG_BYTES, ref)
    except TooLarge:
        raise ConfigError(source, 1, f"larger than the limit of {CONFIG_BYTES:,} bytes.") from None
    return None if data is None else _parsed(data, source)


def _parsed(data: bytes, source: str) -> Config:
    if data not in _configs:
        try:
            text = decode(data, source, CONFIG_BYTES)
        except UserError:
            raise ConfigError(source, 1, "not UTF-8 text. Save it as UTF-8.") from None
        _configs[data] = load_config(text, source)
    return _configs[data]


async def repository_template(api: Api, repo: Repo) -> str:
    template = _templates.get(repo.id)
    if template is None:
        try:
            template = (await read_template(api, repo) or b"").decode("utf-8-sig", errors="replace")
        except TooLarge:
            template = ""
        _templates[repo.id] = template
    return template
