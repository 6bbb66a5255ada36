import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import fsworkflow as fs
from fsworkflow import Choice, Variance
from fsworkflow.cli import outputs
from fsworkflow.cli.select import apply, select
from fsworkflow.data.samples.synthetic import make_mixed_clusters
from fsworkflow.evaluation import ranking
from fsworkflow.support.errors import InputError
from fsworkflow.support.progress import track


def as_text(source, **options):
    return pd.read_csv(source, dtype=str, keep_default_na=False, **options)


@pytest.fixture
def planted(tmp_path):
    frame, truth = make_mixed_clusters(200, relevant=8, noise=3, categorical=0.25, random_state=1)
    frame.insert(0, "patient", [f"{i:03}" for i in range(200)])
    frame.loc[5, "relevant_3"] = np.nan
    frame["group"] = truth.labels
    frame.to_csv(
        tmp_path / "my é.csv", index=False, sep=";", decimal=",", float_format="%.2f", na_rep="?"
    )
    return tmp_path / "my é.csv"


def test_from_a_messy_file_to_a_ranking_a_reduced_table_and_clusters(planted, capsys):
    output, assignments = planted.with_name("out.csv"), planted.with_name("rows.csv")
    select(planted, label=["group"], output=output, assignments=assignments)
    out, err = capsys.readouterr()
    ranks = pd.read_csv(io.StringIO(out), sep="\t")
    assert list(ranks) == ["feature", "rank", "score", "selected"]
    assert ranks["rank"].tolist() == list(range(1, 12))
    kept = set(ranks["feature"][ranks["selected"]])
    assert kept and all(name.startswith("relevant") for name in kept)
    source = as_text(planted, sep=";")
    assert as_text(output).equals(source[[c for c in source if c in {*kept, "patient", "group"}]])
    rows = as_text(assignments)
    assert list(rows) == ["row", "patient", "group", "cluster", "confidence", "outlier"]
    assert adjusted_rand_score(rows["group"], rows["cluster"]) > 0.5  # Misplaced rows give 0.
    assert all(f"\n{name} " in err for name in source)
    assert "3 natural clusters" in err
    assert "random subsets" in err


def test_the_label_changes_no_unsupervised_ranking(planted, capsys):
    select(planted, label="group", keep=4, clusters=2)
    labelled = capsys.readouterr()
    select(planted, drop="group", keep=4, clusters=2)
    assert capsys.readouterr().out == labelled.out
    assert labelled.out.count("True") == 4
    assert "2 segments, as asked" in labelled.err


def test_noise_is_said_to_have_no_clusters(tmp_path, capsys):
    make_mixed_clusters(150, relevant=0, noise=4)[0].to_csv(tmp_path / "t.csv", index=False)
    select(tmp_path / "t.csv")
    assert "shows no cluster structure" in capsys.readouterr().err


def test_a_method_that_keeps_nothing_is_reported_plainly(planted, capsys, monkeypatch):
    monkeypatch.setattr(Variance, "_score", lambda _, x: Choice(x.var(axis=0), 0))
    output, report = planted.with_name("out.csv"), planted.with_name("r.html")
    select(planted, method="variance", output=output, report=report)
    out, err = capsys.readouterr()
    assert "True" not in out
    assert "no column carries structure" in err
    assert list(as_text(output)) == ["patient"]
    assert "Keep none" in report.read_text(encoding="utf-8")


def test_the_ranking_is_utf8_in_any_locale(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("größe,b\n1,x\n2,y\n", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    select(tmp_path / "t.csv", method="variance")
    out.flush()
    assert "größe".encode() in out.buffer.getvalue()


def test_a_model_applies_to_the_reduced_csv_whose_names_were_guarded(tmp_path):
    frame, _ = make_mixed_clusters(200, relevant=4, noise=0)
    frame.columns = ["=1+1", "-log10(p)", "@home", "+/-"]
    frame.to_csv(tmp_path / "t.csv", index=False)
    select(tmp_path / "t.csv", keep=4, output=tmp_path / "r.csv", save=tmp_path / "m.json")
    assert (tmp_path / "r.csv").read_text().startswith("'=1+1,'-log10(p),")
    model = fs.load_model(tmp_path / "m.json")
    assert model.apply(tmp_path / "r.csv").equals(model.apply(tmp_path / "t.csv"))


def test_names_stay_text_everywhere(tmp_path, capsys):
    frame, _ = make_mixed_clusters(60, relevant=4, noise=0)
    frame.columns = ["<script>alert(1)</script>", "=1+1", "$x^$", "[red]\x1b[2J"]
    frame.to_csv(tmp_path / "t.csv", index=False)
    select(tmp_path / "t.csv", keep=4, report=tmp_path / "r.html")
    out, err = capsys.readouterr()
    assert "\n'=1+1\t" in out
    assert "\x1b" not in out + err
    assert "[red]\\x1b[2J" in err
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert(1)" not in page


@pytest.mark.parametrize("text", ["a,b\n1,x\n2,y\n", "a,b,c\n1,x,\n1,y,\n,,NA\n1,x,\n"])
def test_the_smallest_tables_get_an_answer(tmp_path, capsys, text):
    (tmp_path / "t.csv").write_text(text)
    select(tmp_path / "t.csv", output=tmp_path / "o.xlsx")
    assert "nan" not in capsys.readouterr().out.lower()
    assert (tmp_path / "o.xlsx").exists()


def test_a_supervised_method_needs_a_label(planted, capsys):
    with pytest.raises(InputError, match="--label"):
        select(planted, method="relieff")
    select(planted, method="relieff", label="group")
    assert capsys.readouterr().out.splitlines()[1].startswith("relevant")


def test_a_sample_is_stated(planted, capsys, monkeypatch):
    monkeypatch.setattr(ranking, "MAX_RANKED_ROWS", 50)
    select(planted, method="variance")
    assert "of the 200 rows were used: 50 for the ranking" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flag", ["output", "report", "assignments", "profiles", "save", "data", "tables"]
)
def test_the_input_is_never_overwritten(planted, flag):
    before = planted.read_bytes()
    planted.with_name("soft").symlink_to(planted)
    planted.with_name("hard").hardlink_to(planted)
    for name in planted.name, "soft", "hard":
        with pytest.raises(InputError, match="would overwrite the input"):
            select(planted, **{flag: planted.with_name(name)})
    assert planted.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "usfms"}, "did you mean 'usfsm'"),
        ({"keep": 99}, "can't keep 99"),
        ({"clusters": 0}, "clusters must be"),
        ({"clusters": "8-2"}, "rising range"),
        ({"clusters": "2-999999999"}, "at most 100"),
        ({"clusters": "2-3", "solution": 5}, "only 2, 3"),
        ({"name": ["Loyal"]}, "1=Loyal"),
        ({"name": ["9=Loyal"]}, "no segment 9"),
        ({"typing_tool": [Path("tool.csv")]}, "use .xlsx or .sql or .json"),
        ({"questions": 13}, "at most 12"),
        ({"clusters": 150}, "at most 100"),
        ({"include": ["relevant_9"]}, "no column 'relevant_9'"),
        ({"include": ["patient"]}, "identifier"),
        ({"include": ["noise_1,noise_2"], "keep": 1}, "include 2"),
    ],
)
def test_a_refusal_writes_nothing(planted, options, message):
    with pytest.raises(InputError, match=message):
        select(planted, output=planted.with_name("out.csv"), **options)
    assert list(planted.parent.iterdir()) == [planted]


def test_long_work_shows_progress_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(outputs, "_QUIET_SECONDS", 0)
    with outputs.showing_progress():
        list(track("ab", "Working"))
    assert capsys.readouterr() == ("", "Working: 0 of 2\nWorking: 1 of 2\nWorking: 2 of 2\n")


def test_the_command_the_files_and_python_agree(planted, capsys):
    names = {"assignments": "a.csv", "profiles": "p.csv", "report": "r.html", "save": "m.json"}
    files = {flag: planted.with_name(name) for flag, name in names.items()}
    select(planted, label=["group"], **files)
    err, result = capsys.readouterr().err, fs.select(planted, label="group")
    rows, page = pd.read_csv(files["assignments"]), files["report"].read_text(encoding="utf-8")
    pd.testing.assert_frame_equal(rows[list(result.assignments)], result.assignments)
    sizes = rows["cluster"].value_counts().sort_index()
    assert pd.read_csv(files["profiles"])["size"].tolist() == sizes.tolist()
    for cluster, size in sizes.items():
        assert f"Segment {cluster}: {size} rows" in err
        assert f'Segment {cluster}</h3>\n      <p class="note">{size} rows' in page
    apply(files["save"], planted, output=planted.with_name("again.csv"))
    assert planted.with_name("again.csv").read_bytes() == files["assignments"].read_bytes()
    with pytest.raises(InputError, match="would overwrite the model"):
        apply(files["save"], planted, output=files["save"])


def test_a_table_on_standard_output_stands_alone(planted, capfd):
    select(planted, keep=2, output=Path("-"))
    assert as_text(io.StringIO(capfd.readouterr().out)).shape == (200, 3)


def test_a_method_in_the_working_folder_is_found(planted, capsys, monkeypatch):
    code = "import fsworkflow as fs\nclass Last(fs.Selector):\n    info = fs.Variance.info\n"
    code += "    def _score(self, x):\n        return x[0]\n"
    planted.with_name("my_own_method.py").write_text(code)
    monkeypatch.chdir(planted.parent)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    select(planted, method="my_own_method:Last", keep=3)
    assert capsys.readouterr().out.count("True") == 3


def test_the_default_command_loads_no_slow_library(planted):
    code = "import sys; from fsworkflow.cli import app; app(sys.argv[1:], standalone_mode=False)\n"
    code += "print({'numba', 'snakemake', 'matplotlib'} & set(sys.modules))"
    command = [
        sys.executable,
        "-c",
        code,
        "select",
        planted,
        "--report",
        planted.with_name("r.html"),
    ]
    root = Path(fs.__file__).parents[1]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=root)
    assert done.stdout.splitlines()[-1] == "set()"
