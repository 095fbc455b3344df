"""Where jobs write, and how a notebook shows their reports."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ._native import Error
from ._plain import StrPath


@contextmanager
def folder_or_scratch(out: StrPath | None, resume: bool) -> Iterator[Path]:
    if out is not None:
        yield Path(out)
    elif resume:
        raise Error("`resume` needs `out`, the folder of the earlier run")
    else:
        with TemporaryDirectory(prefix="formicary-") as scratch:
            yield Path(scratch)


def framed(page: str) -> str:
    """A whole page, kept apart from the notebook's own styles."""
    style = "width: 100%; height: 40em; border: 0; resize: vertical"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
