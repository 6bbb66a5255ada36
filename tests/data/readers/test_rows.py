"""A row that could be data is data, and a summary row is one that summarises."""

import pytest

from tests.data.exports import lines, read

HEAD = "item,price,nights"
BODY = ["Good,120,2", "Poor,60,1", "Good,140,3", "Fine,210,2", "Poor,55,4", "Good,110,1"]
ORDERS = [f"#{1000 + i},{i % 4},{i * 1.5}" + ",late" * (i % 3 > 0) for i in range(12)]
GROUPS = ["N,a,10,1.5", "N,b,20,2.5", "N,c,5,1", "S,a,7,3", "S,b,9,0.5", "S,c,30,2"]
SUBTOTALS = [*GROUPS[:3], "N Total,,35,5", *GROUPS[3:], "S Total,,46,5.5", "Grand Total,,81,10.5"]


@pytest.mark.parametrize(
    "rows",
    [
        ["order,n,w,note", *ORDERS],
        ["colour,r,g,note", "#ff0000,255,0", "#00ff00,0,255,x", "#abcdef,171,205", "#fff,9,9,y"],
        ["tag,n,note", "#love,3", "#cats,5,new", "#love,9", "#dogs,2,old"],
        ["tag,n,note", "#black friday,3", "#cats,5,new", "#big sale,9", "#dogs,2,old"],
        ["site,rain,snow", "A,T,T", "B,7.2,1.4", "C,8.1,2.2", "D,9.9,3.1"],
        ["id,score,note", "a,absent,why ask this?", "b,1,ok", "c,4,ok", "d,2,fine"],
        [HEAD, *BODY, "Average,90,2"],
        [HEAD, *BODY, "Total,95,3"],
        [HEAD, *BODY, "Median,300,1"],
        [HEAD, *BODY, "Max,400,9"],
        [HEAD, *BODY, "Smith & Sons,,"],
        [HEAD, "Total,95,3", *BODY],
        [HEAD, *BODY[:3], "Subtotal gastrectomy,65,1", *BODY[3:], "Total gastrectomy,70,2"],
        ["op,age,g", "Wedge,50,u", "Subtotal,50,v", "Wedge,41,u", "Subtotal,63,v", "Total,70,u"],
        ["rating,stars,g", "Good,4,u", "Poor,2,v", "Fair,3,u", "Good,4,v", "Average,3,u"],
        ["a,b", "0,0", "0,0", "1,1", "0,0", "1,1"],
        ["site,lead,tin", "A,ND,ND", "B,7.2,1.4", "C,8.1,2.2", "D,9.9,3.1"],
        [",lead,tin", "A,<0.5,<0.5", "B,7.2,1.4", "C,8.1,2.2", "D,9.9,3.1"],
        ["lead,tin", "BDL,n.d.", "7.2,1.4", "8.1,2.2", "9.9,3.1"],
        ["site,lead,tin", "A,broken,spilled", "B,7.2,1.4", "C,8.1,2.2", "D,9.9,3.1"],
        ["site,lead,tin", "", "A,<1,<2", "B,7.2,1.4", "C,8.1,2.2", "D,9.9,3.1"],
        ["Apple,Pear,Plum", "Apple,,Plum", ",,", ",Pear,", "Apple,Pear,Plum", "Apple,,", ",,"],
        ["id,a,note", "p1,1.5,", "p2,2.5,", "p3,0.5,ok", "p4,1.5,", ",,left before the end!"],
    ],
    ids=lambda rows: rows[1] + " " + rows[-1],
)
def test_every_row_is_data(tmp_path, rows):
    dataset = read(tmp_path, lines(*rows))
    assert len(dataset.cells) == len([row for row in rows if row]) - 1
    assert dataset.cells.columns[1] == rows[0].split(",")[1]


@pytest.mark.parametrize(
    "footer",
    [
        ["Total,695,13"],
        ["Total,695,2.2"],
        ["Total (6 hotels),695,"],
        ["合计,695,13"],
        ["Average,115.8,2.2"],
        ["Mittelwert,116,2.17"],
        ["Mean,115.83,2.17", "SD,57.13,1.17", "Min,55,1", "Max,210,4", "Count,6,6"],
        ["", "Total,695,13", "", "Source: bookings"],
        ["# exported by the hotel's desk"],
    ],
    ids=lambda footer: footer[0] + str(len(footer)),
)
def test_summaries_and_remarks_are_skipped_with_a_note(tmp_path, footer):
    dataset = read(tmp_path, lines(HEAD, *BODY, *footer))
    assert dataset.features["price"].tolist() == [120, 60, 140, 210, 55, 110]
    assert any("skipped" in note for note in dataset.notes)


def test_a_total_above_the_rows_and_subtotals_among_them(tmp_path):
    assert len(read(tmp_path, lines(HEAD, "Total,695,13", *BODY)).cells) == 6
    assert len(read(tmp_path, lines(HEAD, "N,-5,-4", "S,-9,-3", "E,20,3", "Total,6,-4")).cells) == 3
    dataset = read(tmp_path, lines("region,shop,sold,cost", *SUBTOTALS))
    assert dataset.features["sold"].tolist() == [10, 20, 5, 7, 9, 30]


def test_a_total_that_is_no_sum_is_kept_with_a_note_and_the_option_decides(tmp_path):
    text = lines(HEAD, *BODY, "Total,95,3")
    assert "'Total' is kept" in read(tmp_path, text).notes[0]
    assert len(read(tmp_path, text, skip_footer=1).cells) == 6
    assert len(read(tmp_path, lines(HEAD, *BODY, "Total,695,13"), skip_footer=0).cells) == 7
