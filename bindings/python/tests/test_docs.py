import re
from pathlib import Path


def test_the_manuals_examples_run(repository, cluster, capsys):
    import ray

    page = (repository / "docs/python.md").read_text()
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    with ray.init(address=cluster.address):
        exec(code, {})  # noqa: S102
    [promised] = re.findall(r"print\(route\)  # (.*)", code)
    assert promised in capsys.readouterr().out
    assert Path("episode.txt").read_text().startswith("$FILENAME 1-first-steps.txt")
