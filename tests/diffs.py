"""Patches for tests, written as git shows them."""

from textwrap import dedent

from bot.model.pull import ChangedFile


def changed(path, lines="", heading="", status="modified"):
    """Each of the lines opens with `+`, `-` or a space."""
    return ChangedFile(path, status, f"@@ -1,9 +1,9 @@ {heading}\n{dedent(lines).strip(chr(10))}" if lines else None)


def touched(*paths):
    return tuple(map(ChangedFile, paths))


def go_flag(sign, name, default="3", purpose="How often to try.", path="cmd/serve/flags.go"):
    return changed(path, f'{sign}\tfs.IntVar(&o.Value, "{name}", {default}, "{purpose}")')


def as_json(file):
    return {"filename": file.filename, "status": file.status, "patch": file.patch}
