from pathlib import Path

import pytest
from local_ray import LocalRay

import formicary as fm

REPOSITORY = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lix():
    """The example installation, by a relative path."""
    return fm.example("lix")


@pytest.fixture
def level(lix):
    return fm.Level(lix / "levels/1-first-steps.txt")


@pytest.fixture
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def cluster():
    with pytest.MonkeyPatch.context() as patch, LocalRay(patch) as ray:
        yield ray
