import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import formicary as fm

BOUNDS = [(-5, 5), range(-3, 1000), range(2)]


def fitness(candidate):
    x, n, flag = candidate
    return flag - abs(x - math.pi) - abs(n - 617)


def evolve(search, generations, fitness=fitness):
    for _ in range(generations):
        search.tell([fitness(candidate) for candidate in search.ask()])
    return search


def test_it_finds_numbers_of_both_kinds():
    (x, n, flag), best = evolve(fm.Search(BOUNDS), 80).best
    assert (x, n, flag) == (pytest.approx(math.pi, abs=1e-3), 617, 1)
    assert type(n) is int
    assert best == fitness([x, n, flag])


def test_it_escapes_the_local_optima_of_rastrigins_function():
    def rastrigin(candidate):
        return -sum(x * x + 10 - 10 * math.cos(math.tau * x) for x in candidate)

    assert evolve(fm.Search([(-5.12, 5.12)] * 5), 300, rastrigin).best[1] > -0.01


def test_candidates_reach_their_bounds_and_never_pass_them():
    search, seen = fm.Search([(1, 2), range(3, 6), (7, 7)], seed=4), set()
    for _ in range(30):
        candidates = np.array(search.ask())
        assert np.all((candidates >= [1, 3, 7]) & (candidates <= [2, 5, 7]))
        seen.update(candidates[:, 1])
        search.tell(candidates.sum(axis=1))
    assert seen == {3, 4, 5}


def test_the_best_is_kept_without_elites():
    search = fm.Search([(0, 1)], size=2, settings={"elites": 0, "selection": {"best": 1}})
    winner = search.ask()[1]
    search.tell([0, 9])
    search.tell([1, 2])
    assert search.best == (winner, 9)


def test_a_pickle_goes_on_exactly():
    resumed = pickle.loads(pickle.dumps(evolve(fm.Search(BOUNDS, seed=2), 3)))
    assert evolve(resumed, 4).save() == evolve(fm.Search(BOUNDS, seed=2), 7).save()


def test_a_search_saved_in_format_1_still_loads():
    text = (Path(__file__).parent / "stored/search-1.json").read_text()
    assert evolve(fm.Search.load(text), 1).generation == 3
    with pytest.raises(fm.Error, match="needs a newer Formicary"):
        fm.Search.load(text.replace('"version":1', '"version":2'))
    with pytest.raises(fm.Error, match="out of bounds"):
        fm.Search.load(text.replace('"high":999.0', '"high":0.0'))


@pytest.mark.parametrize("told", [[1.0], [math.inf] * 50, [math.nan] * 50])
def test_bad_fitness_is_refused_and_harms_nothing(told):
    search = fm.Search(BOUNDS)
    with pytest.raises(fm.Error, match="fitness"):
        search.tell(told)
    assert search.save() == fm.Search(BOUNDS).save()


@pytest.mark.parametrize(
    ("bounds", "size", "message"),
    [
        ([(1, 0)], 9, "rising order"),
        ([(0, math.inf)], 9, "within"),
        ([range(0, 9, 2)], 9, "steps of 1"),
        ([range(0)], 9, "not empty"),
        ((0, 1), 9, r"must be a \(low, high\)"),
        ([], 9, "must be from 1"),
        ([(0, 1)], 10**12, "must be from 1"),
        ([(0, 1)], 2, "more members than its 2 elites"),
    ],
)
def test_bad_bounds_and_sizes_are_named(bounds, size, message):
    with pytest.raises(fm.Error, match=message):
        fm.Search(bounds, size=size)
