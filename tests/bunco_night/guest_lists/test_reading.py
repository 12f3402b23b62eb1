import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_night.guest_lists.columns import Unclear
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.reading import names_from_text, read_guests
from bunco_night.play.made_up_names import made_up_names
from tables.rules.refusal import Refusal
from tests.workbooks import workbook

SAVED = Path(__file__).parents[2] / "guest-lists"
FOUR = json.loads((SAVED / "expected.json").read_bytes())["names in every file"]
THREE = ["Ann Baker", "Zoë Hart", "Jo Peña"]


def read(content, *columns):
    content = content.encode() if isinstance(content, str) else content
    return read_guests(open_sheets(io.BytesIO(content)), columns)


def lines(template, header=""):
    """The three guests, each written as `template` says."""
    rows = [
        template.format(n=n, name=name, first=name.split()[0], last=name.split()[1])
        for n, name in enumerate(THREE, 1)
    ]
    return "\n".join([header, *rows] if header else rows)


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.[tcx][xsl]*")), ids=lambda path: path.name)
def test_each_saved_list_gives_the_same_four_guests(path):
    assert read(path.read_bytes()).names == FOUR


@pytest.mark.parametrize(
    "text",
    [
        *(lines(marker + "{name}") for marker in ("- ", "-", "* ", "•\t", "☐ ", "- [x] ", "a) ")),
        *(lines(marker + "{name}") for marker in ("{n}) ", "{n}.", "({n}) ", "#{n} ", "{n} ")),
        *(lines(marker + "{name}") for marker in ("{n} - ", "{n}.\t", "{n},", "\u200b")),
        *(lines("{name}" + after) for after in (",", ";", " <g{n}@example.org>", " - 555-010{n}")),
        *(lines("{name}" + after) for after in (" (212) 555-010{n}", ", g{n}@example.org", ",yes")),
        lines('"{name}"'),
        lines("{name}", "Date: March 5") + "\n\nThanks, Sue",
        lines("{name}\t555-010{n}\t$5.00"),
        lines("{name}", "Spring Bunco"),
        lines("{name}", "Coming on Friday:"),
        lines("{name}", "Guest list\nMarch 5, 2027\n"),
        lines("{name}", "St. Anne's Spring Social\n"),
        lines("{n}. {name}", "Maple Street"),
        lines("{name}", "Maple Street\n\nGUEST"),
        lines("{name}") + "\n\nTotal: 3",
        "Ann Baker\n\nZoë Hart\nJo Peña",
        "Table 1\nAnn Baker\nZoë Hart\n-----\nTable 2:\nJo Peña",
        "Ann Baker, Zoë Hart,\nJo Peña",
        'Name\n"Ann\nBaker"\nZoë Hart\nJo Peña',
        "Ann Baker; Zoë Hart; Jo Peña;",
        "Ann Baker\tZoë Hart\tJo Peña",
        "Ann Baker, Zoë Hart and Jo Peña",
        "Bunco on Friday\n\nAnn Baker, Zoë Hart, and Jo Peña",
        "Guests: Ann Baker, Zoë Hart, Jo Peña",
        '"Ann Baker" <a@example.org>, Zoë Hart <z@example.org>, Jo Peña <j@example.org>',
        "Ann Baker\rZoe\u0308 Hart\rJo\u00a0Peña",
    ],
)
def test_a_list_is_read_however_it_was_typed(text):
    assert names_from_text(text) == THREE


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("guest_name,Notes", '{name},"nuts, and\nshellfish"'),
        ("Last Name;First Name", "{last};{first}"),
        ("Surname\tName", "{last}\t{first}"),
        ("FirstName,LastName,Name", "{first},{last},VIP"),
        ("Name (First),Name (Last)", "{first},{last}"),
        ("Timestamp,What is your name? *", "3/5/2027 10:0{n},{name}"),
        ("Event Name,Buyer Name,Attendee Name", "Bunco,Sue Ames,{name}"),
        ("Buyer first,Buyer last,Attendee first name,Attendee last name", "S,A,{first},{last}"),
        ("Order #,Customer Name,Ticket Type", "10{n},{name},General"),
        ("Guest,Name,Guests", "{n},{name},1"),
        ("Name      Email", "{name}   g{n}@example.org"),
        ("Name,Type", "{name},Guest"),
        ("Name,Spring Bunco\nDate,2027-03-05\n\nName,Email,Paid", "{name},g@example.org,yes"),
        ("sep=;\nName;Paid", "{name};5,00"),
        ("Guest,,Payment\nFirst,Last,Amount", "{first},{last},5"),
        ("| Name | Paid |\n|---|---|", "| {name} | yes |"),
        ("Prénom;Nom", "{first};{last}"),
        ("Name,Paid", "{name},5\nName,Paid"),
    ],
)
def test_the_names_are_found_under_their_heading(header, row):
    assert read(lines(row, header)).names == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["O'Neil", "Jo <3 <b>", "=Dee", "Nguyễn", "王芳", "-Kit", "@Lou", "+Mae", "🎲"],
        ["Baker, Ann", "de la Cruz, Mary Jo", "Hart, Zoë", "Cher"],
        ["Ann Baker, Jr.", "Bea", '"Bee" Hart', "A. J. Cole", "Sue & Tom"],
        ["Guest 1", "Guest 2", "Guest 2027"],
        ["Ann", "Bea", "Cleo", "Guest", "Bunco Betty"],
        ["May Day", "April March", "Ann List", "Jo Night", "Linda", "Linda"],
        ["Bunco Betty"],
        ["Ann Baker, Jr."],
    ],
)
def test_names_stay_as_they_were_typed(names):
    assert names_from_text("\n".join(names)) == names
    assert read("\n".join(["Name", *names])).names == names


@given(
    names=st.lists(st.sampled_from([*FOUR, "Baker, Ann", 'Jo "JJ" Day', "Renée"]), min_size=1),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    separator=st.sampled_from(",;\t|"),
    heading=st.sampled_from(["Name", "GUEST", "guest_name", " Guest Name "]),
    others=st.lists(st.sampled_from(["Email", "Ticket Name", "Table", "Notes"]), unique=True),
    title=st.sampled_from([[], [["Maple Street"], []], [["Bunco, March 2027"]]]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_an_export_gives_its_names_however_it_was_saved(
    names, encoding, separator, heading, others, title, line_end
):
    text = io.StringIO()
    rows = [*title, [*others, heading], *([*["Row; one, two"] * len(others), n] for n in names)]
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    assert read(text.getvalue().encode(encoding)).names == names


@given(st.text(alphabet='Name Guest,;\t|"\n\r-1.@:\0é', max_size=40) | st.binary(max_size=40))
def test_any_file_gives_names_or_a_refusal(content):
    try:
        names = read(content).names
    except Refusal:
        return
    assert all(name and name == name.strip() and "\n" not in name for name in names)


def test_what_was_skipped_is_listed_with_its_row_and_the_reason():
    found = read("Spring Bunco\n\nName,Paid\nAnn,5\n,5\nb@example.org,5\nTOTAL,15\nPrinted today")
    assert found.names == ["Ann"]
    assert [str(skipped) for skipped in found.skipped] == [
        "Row 1: 'Spring Bunco' (a title)",
        "Row 5: '5' (no name)",
        "Row 6: 'b@example.org' (not a name)",
        "Row 7: 'TOTAL' (a total)",
        "Row 8: 'Printed today' (a note)",
    ]


def test_a_row_that_a_stray_comma_has_pushed_along_is_pointed_out():
    assert "from row 3," in read("Name,Paid\nAnn,5,\nHart, Zoë,5").overrun


def test_a_plus_one_called_guest_does_not_hide_the_heading():
    assert read("Guest,Paid\nAnn,yes\nGuest,no\nBea,yes").names == ["Ann", "Guest", "Bea"]


def test_extra_tickets_and_refunds_are_pointed_out_and_acted_on_only_when_asked():
    found = read("Name,Qty,Order Status\nAnn,3,Paid\nBea,1,Refunded\nCleo,,Paid")
    assert found.names == ["Ann", "Bea", "Cleo"]
    assert found.spare_tickets == "No name is given for 2 tickets, bought by Ann (3 in all)."
    assert found.doubtful == "Marked as not coming: Bea (Refunded)."
    assert found.only_coming().each_ticket().names == ["Ann", *["Ann's guest"] * 2, "Cleo"]


def test_a_newer_copy_of_a_list_can_add_only_who_is_new():
    found = read("Linda\nLinda\nANN\nLinda\nBea")
    assert found.only_new(["Ann", "Linda", "Linda (2)"]).names == ["Linda", "Bea"]


def test_the_sheet_with_a_list_is_found_among_notes_and_hidden_sheets():
    content = workbook(
        Notes=[["Bring dice"], ["Hall opens at six"]],
        Old=[["Name"], ["Sue"]],
        Sales={"C4": "Name", "D4": "Tickets", "C5": "Ann", "D5": 2, "C7": "Total", "D7": 2},
        hidden=["Old"],
    )
    found = read(content)
    assert [(guest.row, guest.name, guest.tickets) for guest in found.guests] == [(5, "Ann", 2)]
    assert found.read[0].label == "Sales!C (Name)"


TWO_NIGHTS = workbook(Friday=[["Name"], ["Ann"]], Saturday=[["Guest"], ["Bea"]])


@pytest.mark.parametrize(
    ("content", "cause", "columns", "names"),
    [
        ("Name,Guest\nAnn,Bea", r"A \(Name\) or B \(Guest\)", ["guest"], ["Bea"]),
        ("Name,Paid,Name\nAnn,5,Bea", r"A \(Name\) or C \(Name\)", ["A", "c"], ["Ann", "Bea"]),
        ("Ticket Name,Email\nGeneral,a@example.org", "none is headed", ["A"], ["General"]),
        ("Deltager;Pris\nAnn;5\nBea;5", "none is headed", ["Deltager"], ["Ann", "Bea"]),
        (lines("{last},{first}"), "none is headed", ["B+A"], THREE),
        ("Ann Baker, Bea\nCleo Day, Dee", "none is", ["B"], ["Bea", "Dee"]),
        ("Last Name\nBaker\nHart", "none is headed", ["A"], ["Baker", "Hart"]),
        (TWO_NIGHTS, "sheets Friday and Saturday", ["Saturday"], ["Bea"]),
        (TWO_NIGHTS, "sheets Friday and Saturday", ["Friday!A", "Saturday!A"], ["Ann", "Bea"]),
    ],
    ids=range(9),
)
def test_an_unclear_list_waits_for_the_host_to_pick_a_column(content, cause, columns, names):
    with pytest.raises(Unclear, match=cause):
        read(content)
    assert read(content, *columns).names == names


REFUSED = {
    "is empty": lambda: "\n ,,\n",
    "no names in it": lambda: "First Name,Last Name\n",
    "no column is filled with names": lambda: "Phone\n555-0101",
    "Row 2: .* limit of 80 characters": lambda: "Ann\n" + "B" * 81,
    "Row 2: .* control character": lambda: "Ann\nB\x1bea",
    "Row 2 has a quotation mark": lambda: 'Name,Notes\nAnn,"nuts\nBea,\nCleo,',
    "Line 1 is far over the limit": lambda: "a" * 200_000,
    "5,001 guests is over the limit": lambda: "\n".join(made_up_names(5_001)),
    "the limit is 5,000 guests": lambda: "Ann\n" * 1_000_000,
    "too long: the limit": lambda: "Ann, " * 1_000_000,
    "limit of 5 MB": lambda: "Ann\n" * 1_400_000,
    "limit of 50 MB once unpacked": lambda: workbook(Guests=[["a" * 53_000_000]]),
    "column XFD and row 1,048,576": lambda: workbook(Guests={"A1": "Ann", "XFD1048576": "x"}),
    "damaged, or is not an Excel workbook": lambda: TWO_NIGHTS[:200],
    "is a PDF": lambda: "%PDF-1.7\n1 0 obj",
    "is a rich-text document": lambda: "{\\rtf1\\ansi Ann\\par}",
    "is JSON": lambda: '{"format": "bunco-night/1"}',
    "is not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


def test_a_list_of_exactly_5000_is_read():
    names = made_up_names(5_000)
    assert read("\n".join(["Bunco night", "Name", *names, "Total"])).names == names
