from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import formicary as fm

STUDY = {
    "system": "lemmings",
    "inputs": ["trapdoor", "doorway"],
    "methods": ["ga", "ants-sense"],
    "runs": 3,
    "settings": {"rounds": 4},
    "sweep": {"population": np.array([10, 40])},
}


def test_the_rows_make_the_data_frame_of_the_csv_files():
    results = fm.study(STUDY)
    for rows, name in [(results.runs, "runs"), (results.summary, "summary")]:
        written = pd.read_csv(f"formicary-out/study/lemmings/{name}.csv")
        pd.testing.assert_frame_equal(pd.DataFrame(rows), written, check_dtype=False)
    assert len(results.runs) == 24
    assert "ants-sense" in repr(results)
    assert "&lt;svg" in results._repr_html_()


def test_each_curve_ends_at_its_runs_measure():
    results, keys = fm.study(STUDY), ["input", "method", "population", "run"]
    ends = pd.DataFrame(results.curves).query("curve == 'distinct'").groupby(keys).y.last()
    assert ends.to_dict() == pd.DataFrame(results.runs).set_index(keys).distinct.to_dict()


def test_a_file_and_a_dictionary_give_the_same_records_which_load_again():
    Path("s.toml").write_text(
        "\ufeffsystem = 'lemmings'\r\ninputs = ['trapdoor', 'doorway']\r\nseed = 5\r\nruns = 1\r\n"
        "methods = ['ga', 'ants-sense']\r\nsweep.population = [10, 40]\r\n"
    )
    fm.study("s.toml", seed=0, runs=3, settings={"rounds": 4})
    assert fm.load_study("formicary-out/study/s").runs == fm.study(STUDY).runs


def test_a_built_in_study_runs_by_name():
    assert {row["run"] for row in fm.study("example", runs=1, settings={"rounds": 1}).runs} == {0}


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ("lemings", "built-in studies are example, lemmings"),
        (STUDY | {"run": 3}, "unknown field `run`"),
        (STUDY | {"inputs": ["absent.txt"]}, "input `absent.txt`"),
    ],
)
def test_a_slip_is_named_before_anything_runs(definition, message):
    with pytest.raises(fm.Error, match=message):
        fm.study(definition)
    assert not Path("formicary-out").exists()
