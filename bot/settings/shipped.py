"""The data that ships with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
DATA = _PACKAGE / "_config" if (_PACKAGE / "_config").is_dir() else _PACKAGE.parent / "config"


def preset_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "presets").glob("*.yml"))


def preset_text(name: str) -> str:
    return (DATA / "presets" / f"{name}.yml").read_text(encoding="utf-8")
