"""Jobs as tasks on Ray, which schedules them and runs again those of a worker that dies."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from ._native import VERSION, Error
from ._parcel import Parcel

Result = TypeVar("Result")

# Enough to make an autoscaler add machines, and few enough for Ray to wait on cheaply.
MOST_PENDING = 2000


class Cluster:
    """A connection to Ray. One that the caller had already made is used, and left open."""

    def __init__(self, address: str) -> None:
        try:
            import ray
        except ImportError as error:
            error.add_note("Install Formicary with its `ray` extra.")
            raise
        self.ray = ray
        self.is_ours = not ray.is_initialized()
        if self.is_ours:
            ray.init(address=address)
        elif address not in ("auto", current := ray.get_runtime_context().gcs_address):
            raise Error(f'Ray is already connected to {current}; to use that, give ray="auto"')
        self.cpus = max(int(ray.cluster_resources().get("CPU", 0)), 1)
        self.pending: list[Any] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for task in self.pending:
            self.ray.cancel(task)
        if self.is_ours:
            self.ray.shutdown()

    def ship(self, paths: Iterable[Path]) -> object:
        """Puts copies of these files, and empty folders, where any number of tasks can get them."""
        return self.ray.put(Parcel(paths))

    def map(
        self, job: Callable[..., Result], tasks: Iterable[tuple[object, tuple[object, ...]]]
    ) -> Iterator[Result]:
        """Calls `job(mirror, *arguments)` for each (shipment, arguments), on one CPU each.

        Each result is given once, as it arrives.
        """
        remote = self.ray.remote(work).options(name=f"formicary.{job.__name__}")
        waiting = iter(tasks)
        while True:
            for parcel, arguments in islice(waiting, MOST_PENDING - len(self.pending)):
                self.pending.append(remote.remote(VERSION, parcel, job, arguments))
            if not self.pending:
                return
            [done], self.pending = self.ray.wait(self.pending)
            yield self.ray.get(done)


def work(version: str, parcel: Any, job: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    if version != VERSION:
        raise Error(f"a worker has Formicary {VERSION}, but the job was sent by {version}")
    with parcel.unpacked() as mirror:
        return job(mirror, *arguments)
