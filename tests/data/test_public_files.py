import csv
from pathlib import Path

import numpy as np
import pytest

from fsworkflow.data.read import load, read_table
from fsworkflow.support.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def listed(path: Path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def load_entry(folder, entry):
    columns = {
        "label": "label_column",
        "drop": "drop_columns",
        "categorical": "as_categorical",
        "numerical": "as_numerical",
    }
    options = {option: entry[key].split(",") for option, key in columns.items() if entry[key]}
    return load(folder / entry["file"], **options)


def test_every_table_reads_to_the_counts_of_the_catalog(shared_data):
    keys = "rows", "numerical", "categorical", "classes", "missing_cells"
    found, expected = {}, {}
    for entry in listed(shared_data / "catalog.tsv"):
        dataset = load_entry(shared_data, entry)
        table = dataset.features
        found[entry["name"]] = (
            len(table),
            table.select_dtypes("float").shape[1],
            table.select_dtypes("category").shape[1],
            dataset.labels.nunique(),
            int(table.isna().to_numpy().sum()),
        )
        expected[entry["name"]] = tuple(int(entry[key]) for key in keys)
    assert found == expected


def test_every_format_sample_reads_to_its_shape(shared_formats):
    entries = [e for e in listed(shared_formats / "SOURCES.tsv") if "relational" not in e["file"]]
    found = {e["file"]: read_table(shared_formats / e["file"]).shape for e in entries}
    assert found == {e["file"]: (int(e["rows"]), int(e["columns"])) for e in entries}


def test_a_relational_file_is_refused_as_no_flat_table(shared_formats):
    with pytest.raises(InputError, match="no flat table"):
        read_table(shared_formats / "scipy_relational.arff")


def test_the_raw_and_the_arff_form_of_a_table_agree(shared_data):
    raw = read_table(shared_data / "credit_approval_raw.csv")
    arff = read_table(shared_data / "credit_approval.arff")
    np.testing.assert_array_equal(raw.select_dtypes("float"), arff.select_dtypes("float"))
    assert raw["5"].tolist() == arff.iloc[:, 5].tolist()


@pytest.mark.parametrize(
    ("file", "name"),
    [("zoo", "animal"), ("flags", "name"), ("backache", "id"), ("bridges", "IDENTIF")],
)
def test_identifiers_are_found_unasked(shared_data, file, name):
    profile = load(shared_data / f"{file}.arff").profile
    assert profile["column"][profile["role"] == "identifier"].tolist() == [name]
