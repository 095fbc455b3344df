"""Auditing levels for backroutes, and repairing stale replays."""

import json
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._cluster import Cluster
from ._native import Level
from ._output import framed
from ._parcel import Mirror
from ._plain import Paths, Progress, Row, Settings, StrPath, ignore
from ._playtest import replay_options

# A level's number, its line of JSON and its warnings.
Audited: TypeAlias = tuple[int, str, list[str]]
# The new contents of files by name, or None for one that is gone.
Changes: TypeAlias = dict[str, bytes | None]


class Report(list[Row]):
    """The rows of a command's `--json`, and the `path` of its page, which a notebook shows."""

    def __init__(self, rows: list[Row], path: str | None) -> None:
        super().__init__(rows)
        self.path = None if path is None else Path(path)
        # A later run may replace the file.
        self._page = self.path.read_text("utf-8") if self.path else None

    def __repr__(self) -> str:
        lines = []
        for row in self:
            lines.append(f"{row.get('replay') or row['title']}: {row['status']}")
            details = [found["summary"] for found in row.get("backroutes", [])]
            details += [*row.get("changes", []), row.get("message")]
            lines += [f"  {detail}" for detail in details if detail]
        return "\n".join(lines) or "<Report of nothing>"

    def _repr_html_(self) -> str | None:
        return self._page and framed(self._page)


def audit(
    replays: Paths,
    *,
    level: Level | StrPath | None = None,
    known: StrPath | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int = 0,
    rules: Settings | None = None,
    lix_root: StrPath | None = None,
    out: StrPath = "formicary-out/audit",
    pictures: bool = True,
    ray: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Searches for wins that break the intent of these replays, as `formicary audit` does.

    There is a row, and a budget, for each level. With `known`, the findings in that folder are
    tried again instead. Given the address of a `ray` cluster, the levels are searched there.
    """
    options = replay_options(replays, level, lix_root) | {
        "known": known and os.fspath(known),
        "seconds": seconds,
        "steps": steps,
        "seed": seed,
        "rules": rules,
        "out": os.fspath(out),
        "pictures": pictures,
    }
    job, tell = _native.Audit(options), progress or ignore
    levels = audit_here(job, threads, tell) if ray is None else audit_on(ray, job, options, tell)
    results = sorted(levels)
    for warning in job.warnings + [warning for *_, found in results for warning in found]:
        warnings.warn(warning, stacklevel=2)
    lines = [line for _, line, _ in results]
    return Report([json.loads(line) for line in lines], job.write_report(lines))


def audit_here(job: _native.Audit, threads: int | None, tell: Progress) -> Iterator[Audited]:
    names = job.names
    for index, name in enumerate(names):

        def progress(share: float, done: int = index) -> None:
            tell((done + share) / len(names))

        yield index, *job.run(index, name, {"threads": threads, "progress": progress})


def audit_on(
    address: str, job: _native.Audit, options: dict[str, Any], tell: Progress
) -> Iterator[Audited]:
    names, tasks = job.names, []
    with Cluster(address) as cluster:
        for index, name in enumerate(names):
            if (inputs := job.inputs(index)) is None:
                # There is nothing to search, and only here can the cause be found.
                yield index, *job.run(index, name, {})
                continue
            replays, files = inputs
            folder = Path(options["out"], name)
            folders = [Path(options[key]) for key in ("known", "lix_root") if options[key]]
            # An audit sets the outputs of the one before aside, so those travel too.
            parcel = cluster.ship([*files, *files_in(folder), folder, *folders])
            own = options | {"replays": [str(replay) for replay in replays]}
            tasks.append((parcel, (index, str(name), own)))
        tell(0)
        for done, (audited, changes) in enumerate(cluster.map(audit_level, tasks), 1):
            apply(changes, Path(options["out"], names[audited[0]]))
            yield audited
            tell(done / len(tasks))


def audit_level(
    mirror: Mirror, index: int, name: str, options: dict[str, Any]
) -> tuple[Audited, Changes]:
    """A worker's part: one level, and what that changes in its output folder."""
    places = {key: options[key] for key in ("level", "known", "lix_root", "out")}
    located = {key: path and mirror.locate(path) for key, path in places.items()}
    replays = [mirror.locate(replay) for replay in options["replays"]]
    folder = Path(located["out"], name)
    before = {file.name: file.read_bytes() for file in files_in(folder)}
    job = _native.Audit(options | located | {"replays": replays})
    line, found = job.run(0, name, {"threads": 1})
    after = {file.name: mirror.restore(file.read_bytes()) for file in files_in(folder)}
    changes = {
        file: after.get(file) for file in before | after if after.get(file) != before.get(file)
    }
    line, *found = (mirror.restore(text.encode()).decode() for text in [line, *found])
    return (index, line, found), changes


def files_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if path.is_file()]


def apply(changes: Changes, folder: Path) -> None:
    for name, contents in changes.items():
        if contents is None:
            (folder / name).unlink(missing_ok=True)
        else:
            _native.write_file(folder / name, contents)


def repair(
    replays: Paths,
    *,
    level: Level | StrPath | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int = 0,
    lix_root: StrPath | None = None,
    out: StrPath = "formicary-out/repair",
    pictures: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Writes mended copies of replays that an edit broke, as `formicary repair` does.

    There is a row, and a budget, for each replay.
    """
    options = replay_options(replays, level, lix_root) | {
        "seconds": seconds,
        "steps": steps,
        "seed": seed,
        "out": out,
        "pictures": pictures,
        "threads": threads,
        "progress": progress,
    }
    return Report(*_native.repair(options))
