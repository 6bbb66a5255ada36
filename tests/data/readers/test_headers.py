"""Headers of several rows, headers of numbers, and the options that settle any other."""

import numpy as np
import pytest

from tests.data.exports import lines, read

ANSWERS = ["R_1a,33,3,dog", "R_2b,46,4,cat", "R_3c,66,3,dog", "R_4d,32,1,cat"]
CODES, TEXTS = "ResponseId,Q1,Q2,Q3", "Response ID,How old are you?,I like it.,Which pet?"
IMPORT_IDS = ",".join(f'"{{""ImportId"":""QID{j}""}}"' for j in range(4))
JOINED = ["ResponseId", "Q1 - How old are you?", "Q2 - I like it.", "Q3 - Which pet?"]
GRID = ["71,No,poor,good,F", "32,Yes,good,good,M", "93,No,poor,poor,F", "14,Yes,good,poor,M"]
TICKS = ["71,Bus,,", "32,,Tram,Bike", "93,Bus,Tram,", "14,,,Bike"]
NUMBERS = ["a,1.5,7,2.5,3", "b,2.5,3,0.5,9", "a,4.5,1,1.5,4", "b,0.5,2,3.5,1"]
SPECTRA = ["s1,.18,.67,.34,.11", "s2,.18,.91,.46,.78", "s3,.84,.32,.75,.79", "s4,.7,.3,.9,.5"]


@pytest.mark.parametrize(
    ("header", "body", "names"),
    [
        ([CODES, TEXTS, IMPORT_IDS], ANSWERS, JOINED),
        (["My survey", "", CODES, TEXTS, IMPORT_IDS], ANSWERS, JOINED),
        ([CODES, TEXTS], ANSWERS, JOINED),
        ([CODES, IMPORT_IDS], ANSWERS, CODES.split(",")),
        (
            ["ID,Commute?,Rate these,,Sex", ",Response,Buses,Trams,Response"],
            GRID,
            ["ID", "Commute?", "Rate these - Buses", "Rate these - Trams", "Sex"],
        ),
        (
            ["ID,Commute?,Bus?,Tram?,Sex", ",Response,Response,Response,Response"],
            GRID,
            ["ID", "Commute?", "Bus?", "Tram?", "Sex"],
        ),
        (
            ["ID,Which?,,", ",Bus,Tram,Bike"],
            TICKS,
            ["ID", "Which? - Bus", "Which? - Tram", "Which? - Bike"],
        ),
        (["ID,Bus,Tram,Bike"], TICKS, ["ID", "Bus", "Tram", "Bike"]),
        (
            [",Before,,After,", "arm,mean,n,mean,n"],
            NUMBERS,
            ["arm", "Before - mean", "Before - n", "After - mean", "After - n"],
        ),
        (
            ["arm,2019,2019,2020,2020", ",mean,n,mean,n"],
            NUMBERS,
            ["arm", "2019 - mean", "2019 - n", "2020 - mean", "2020 - n"],
        ),
        ([",A,A,B,B", ",x,y,x,y", "arm,,,,"], NUMBERS, ["arm", "A - x", "A - y", "B - x", "B - y"]),
        (
            ["arm,Rate,,,n", "arm,a,b,c,n"],
            NUMBERS,
            ["arm", "Rate - a", "Rate - b", "Rate - c", "n"],
        ),
        (["Who,Before,,After,", "arm,a,b,c,d"], NUMBERS, ["arm", "a", "b", "c", "d"]),
        (["arm,a,b,c,d", ",mg/L,[-],°C,kPa"], NUMBERS, ["arm", "a", "b", "c", "d"]),
        (["arm,a,,c,d"], NUMBERS, ["arm", "a", "unnamed_2", "c", "d"]),
        (["arm,<18,18-64,65+,all"], NUMBERS, ["arm", "<18", "18-64", "65+", "all"]),
        (["s,400,410,420,430"], SPECTRA, ["s", "400", "410", "420", "430"]),
        (["s,4000.2,3998.3,3996.3,3994.4"], SPECTRA, ["s", "4000.2", "3998.3", "3996.3", "3994.4"]),
        ([",443,490,560,665"], SPECTRA, ["unnamed_0", "443", "490", "560", "665"]),
        ([], ["s0,.1,.2,.3,.4", *SPECTRA], ["0", "1", "2", "3", "4"]),
        ([], ["10,20,30", "12,25,31", "9,18,40", "14,22,35"], ["0", "1", "2"]),
    ],
    ids=lambda value: value[0][:24] if value else "none",
)
def test_names_and_rows(tmp_path, header, body, names):
    cells = read(tmp_path, lines(*header, *body)).cells
    assert (list(cells), len(cells)) == (names, len(body))


def test_wavelengths_above_counts_of_the_same_size(tmp_path):
    counts = np.random.default_rng(0).integers(0, 4000, (8, 12))
    rows = [",".join(map(str, row)) for row in [range(400, 460, 5), *counts]]
    assert read(tmp_path, lines(*rows)).features["455"].tolist() == counts[:, -1].tolist()


def test_a_question_is_found_by_its_code(tmp_path):
    dataset = read(
        tmp_path, lines(CODES, TEXTS, IMPORT_IDS, *ANSWERS), label="q3", drop="ResponseId"
    )
    assert dataset.labels.tolist() == ["dog", "cat", "dog", "cat"]
    assert dataset.features.to_numpy().T.tolist() == [[33, 46, 66, 32], [3, 4, 3, 1]]


def test_skip_and_header_rows_settle_any_other_case(tmp_path):
    text = lines("1,2,3,4,5", "", "arm,a,b,c,d", ",furlongs,stones,,chains", *NUMBERS)
    cells = read(tmp_path, text, skip=2, header_rows=2).cells
    assert (list(cells), len(cells)) == (
        ["arm", "a - furlongs", "b - stones", "c", "d - chains"],
        4,
    )
    assert (
        len(read(tmp_path, lines("arm,a,b,c,d", ",kg,m,s,g", *NUMBERS), header_rows=1).cells) == 5
    )
    assert list(read(tmp_path, text, skip=4, header_rows=0).cells) == list("01234")
    titled = lines("Trial", "Who,Before,,After,", "arm,a,b,c,d", *NUMBERS)
    assert list(read(tmp_path, titled, header_rows=2).cells)[2:4] == ["Before - b", "After - c"]


@pytest.mark.parametrize(
    "name",
    ["Größe", "Durée", "price £", "région", "año", "Blodtryck mätt", "µg/m³", "€ net", "São"],
)
def test_a_western_header_is_read_and_the_code_page_is_named(tmp_path, name):
    dataset = read(tmp_path, lines(f"arm,{name},b,c,d", *NUMBERS * 20).encode("cp1252"))
    assert dataset.features.columns[1] == name
    assert "Windows-1252" in dataset.notes[0] and "`encoding`" in dataset.notes[0]


def test_another_code_page_needs_the_option(tmp_path):
    dataset = read(tmp_path, lines("arm,рост,b,c,d", *NUMBERS).encode("cp1251"), encoding="cp1251")
    assert (dataset.features.columns[1], dataset.notes) == ("рост", ())
