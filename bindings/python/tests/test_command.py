import signal
import subprocess
import sys
import time
from pathlib import Path

import formicary as fm

COMMAND = Path(sys.executable).with_name("formicary")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


def test_the_command_has_the_packages_version():
    assert run("--version").stdout == f"formicary {fm.__version__}\n"


def test_the_exit_status_comes_through():
    Path("shut.txt").write_text("basher: 1\n>.=.E\n=====\n")
    statuses = [
        run("solve", it, "--steps=9999").returncode for it in ("trapdoor", "shut.txt", "-x")
    ]
    assert statuses == [0, 1, 2]


def test_ctrl_c_keeps_the_finished_runs_of_a_study():
    records = Path("out/records.jsonl")
    arguments = [COMMAND, "study", "--runs=100000", "--threads=1", "--out=out"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as child:
        while child.poll() is None and not (
            records.exists() and records.read_text().count("\n") > 1
        ):
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert "--resume goes on" in child.stderr.read()
    assert child.returncode == 1
