"""The sums command, and ledgers as they are exported."""

import json
from decimal import Decimal

import pytest

LEDGER = """\
Invoice,Customer,Date,Amount
a,Acme,03/01/2026,100.00
b,Acme,03/20/2026,200.00
c,Zeta,03/02/2026,200.00
d,ACME,04/02/2026,200.00
e,Acme,03/05/2026,700.00
"""


@pytest.fixture
def ledger(backtrack, tmp_path):
    def run(text, *arguments, code=0):
        (tmp_path / "l.csv").write_bytes(text.encode())
        return backtrack("sums", "--file", "l.csv", *arguments, code=code)

    return run


@pytest.fixture
def read(ledger):
    """The rows that a file yields, as ids and amounts, and the warnings."""

    def run(text, *arguments):
        every = ("--at-most", "999999999", "-k", "1", "-n", "99", "--format", "pretty")
        done = ledger(text, *every, *arguments)
        rows = [table.splitlines()[1].rsplit(None, 1) for table in done.stdout.split("\n\n")[:-1]]
        return {name.strip(): Decimal(amount) for name, amount in rows}, done.stderr

    return run


def rows(**amounts):
    return {name: Decimal(amount) for name, amount in amounts.items()}


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("--equal 7 --repeat 2 3 6 7", "7\n2 2 3\n"),
        ("--equal 4 1 2.0 1", "1 1 2.0\n"),
        ("--equal 0 -5 5 3", "-5 5\n"),
        ("--equal 0.3 0.1 .2", "0.1 .2\n"),
        ("--equal 0 -k 0..1 0 1", "\n0\n"),
        ("--closest 10 8 12 30", "12\n8\n"),
        ("--closest 7 --repeat 5", "5\n"),
        ("--at-least 4 --less-than 6 1 3 5", "5\n1 3\n"),
        ("--equal 10 --tolerance 0.005 9.99 10.00", "10.00\n"),
        ("--equal 100000 --repeat 1 2 --count", "50001\n"),
    ],
)
def test_numbers(backtrack, arguments, output):
    assert backtrack("sums", *arguments.split()).stdout == output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("1 2", "one condition"),
        ("--equal 1 --closest 1 1", "one condition"),
        ("--equal 1,5 1", "decimal point"),
        ("--equal 1 1e3", "exponent"),
        ("--equal 2 --repeat 0 1", "-k"),
        ("--equal 1 9223372036854775807 1", "out of range"),
        ("--equal 1 --where a=b 1", "--file"),
        ("--equal 1 --explain --count 1", "--explain"),
    ],
)
def test_bad_usage(backtrack, arguments, message):
    assert message in backtrack("sums", *arguments.split(), code=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        'id,amount\na,"1,200.50"\nb,-3\n',
        '\ufeffOpen items, March\r\n\r\nid,amount\r\na,"$1,200.50"\r\n,\r\nb,($3.00)',
        "Account 4711\nid,amount\na,1200.5\nb,3.00-\n",
        "Posten, März, Nord\nStand, heute\nBeleg;Betrag\na;1.200,50 €\nb;−3,00 €\n",
        "sep=|\nid|amount\na|1'200.50\nb|3 CR\n",
        "id\tnote\tamount\na\t\t1\u00a0200,50\nb\tx, y\t-3,-\n",
        "a;1200,50\nb;-3,00\n",
        "Date,Ref,Amount\n2026-03-01,a,USD 1200.50\n2026-03-02,b,-$3\n",
        'id,Debit,Credit,Balance\na,"1,200.50",,1200.50\nb,-,3.00,1197.50\n',
        "id,Amount,Balance\na,1200.50,1300.50\nb,-3.00,1297.50\n",
        "id,Qty,Amount,Days overdue\na,2,1200.50,30\nb,1,-3,0\n",
        'id,note,amount\na,"two\nlines",1200.50\nb,"say ""hi""",-3\n',
        'id,note,amount\na,5" pipe,1200.50\nb,,-3\n',
        "id,amount,,\na,1200.50,,\nid,amount,,\nb,-3,,\n",
        "id,2026\na,1200.50\nb,-3\n",
        " ID , AMOUNT \n a , 1200.50 \n b , -3 \n",
    ],
)
def test_spellings_give_the_same_rows_in_silence(read, text):
    assert read(text) == (rows(a="1200.50", b="-3"), "")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("id,amount\na,5\nb,-3\nTotal,2\n", 4),
        ("id,amount\na,5\nb,-3\n,2\n", 4),
        ("id,amount\nGrand total,2\na,5\nb,-3\n", 2),
        ("id,amount\na,5\nTotal Acme,5\nb,-3\nTotal Zeta,-3\nTOTAL,2\n", 6),
        ("id,name,amount\nAcme Ltd,,\na,x,5\nb,y,-3\n", 2),
        ("id,amount\na,5\nb,-3\n\nPrinted on 1 May 2026\n", 5),
        (",No,Amount\nAcme,,\n,a,5\nTotal for Acme,,5\nZeta,,\n,b,-3\nTotal for Zeta,,-3\n", 7),
        ("id,amount\n-,(EUR)\na,5\nb,-3\n", 2),
        ("id,date,amount\na,2026-03-01,5\nb,2026-03-02,-3\nTotal March,2026-03-31,2\n", 4),
        ("id,amount,D/C\na,5,D\nb,3,C\n", 1),
        ("Account,4711\nid,amount\na,5\nb,-3\n", 1),
        ("x,y\na,5\nb,-3\n", 1),
    ],
)
def test_what_is_left_out_or_changed_is_named(read, text, line):
    found, warnings = read(text)
    assert found == rows(a="5", b="-3")
    assert f"l.csv:{line}:" in warnings


def test_rows_that_only_resemble_totals_stay(read):
    assert read("1\n2\n3\n") == ({"1": 1, "2": 2, "3": 3}, "")
    assert read("id,name,amount\na,Acme,5\nb,Total Energies,5\n") == (rows(a="5", b="5"), "")
    found, warnings = read("id,amount\na,5\nTotal,7\n")
    assert found == rows(a="5", Total="7")
    assert "l.csv:3:" in warnings


def test_ids(read):
    assert read("id,amount\na,1\na,2\n,4\n")[0] == {"a@2": 1, "a@3": 2, "4": 4}
    assert read("Invoice no,amount\n1001,1\n1002,2\n")[0] == {"1001": 1, "1002": 2}
    assert read("Amount\n1,200.00\n3.50\n")[0] == {"2": 1200, "3": 3.5}
    assert read("12,50\n1.000,00\n")[0] == {"1": 12.5, "2": 1000}
    assert read("id,amount\n1,200\n2,300\n")[0] == {"1": 200, "2": 300}
    assert read("name,ref,amount\nx,r,1\n", "--id", "REF")[0] == {"r": 1}


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("id,amount\na,10\nb,ten\n", 3, "--exclude 'b'"),
        ("id,amount\na,10\nb,\n", 3, "no amount"),
        ("id,date,amount\na,,10\nINV-2,,\n", 3, "no amount"),
        ("id,debit,credit\na,,\nb,,5\n", 2, "no amount"),
        ("id,debit,credit\na,x,\nb,,5\n", 2, "cannot read"),
        ("id,amount\na,10\nb,1.2E+07\n", 3, "cannot read"),
        ("id,amount\na,10\nb,-(5)\n", 3, "cannot read"),
        ("id,amount\na,10\nb,5K\n", 3, "cannot read"),
        ("id,amount\na,10\nb;12.50\nc,3\n", 3, "no amount"),
        ("INV-1,ten\nINV-2,5.00\n", 1, "cannot read"),
        ("a,1O.00\nb,5.00\n", 1, "cannot read"),
        ("id;amount\na;1.200\nb;3\n", 2, "--decimal"),
        ("id;amount\na;1.50\nb;3,50\n", 3, "--decimal"),
        ("id,net,gross\na,1.00,1.20\n", 1, "--column"),
        ("id,Amount,Balance\na,10,4\nb,20,20\n", 1, "--column"),
        ("id,amount\na,$5\nb,€5\n", 3, "currencies"),
        ("id,amount,currency\na,5,USD\nb,5,EUR\n", 3, "currencies"),
        ("id,amount\na,5\nb,1,200.00\n", 3, "more fields"),
        ("id,amount,note\na,5.00,\nb,1,200.00,\nc,2.00,\n", 3, "more fields"),
        ("id,amount,note\na,5.00\nb,1,200.00\nc,2.00\n", 3, "more fields"),
        ('id,note,amount\na,"x,1\nb,y,2\n', 2, "quote"),
        ('id,note,amount\na,"x,1\nb,"y",2\n', 2, "quote"),
        ("id,amount\na,12345678901234567890\n", 2, "18 digits"),
    ],
)
def test_doubt_is_refused(ledger, text, line, message):
    done = ledger(text, "--equal", "10", code=2)
    assert done.stdout == ""
    assert f"l.csv:{line}:" in done.stderr
    assert message in done.stderr


def test_options_settle_doubt(read):
    assert read("id;amount\na;1.200\n", "--decimal", "comma")[0] == rows(a="1200")
    assert read("id;amount\na;1.200\n", "--decimal", "point")[0] == rows(a="1.2")
    assert read("id,net,gross\na,1.00,1.20\n", "--column", "Gross")[0] == rows(a="1.2")
    assert read("id,in,out\na,5,\nb,,3\n", "--column", "in-out")[0] == rows(a="5", b="-3")
    assert read("id,amount\na,10\nb,ten\n", "--exclude", "b")[0] == rows(a="10")
    assert read("id,amount,ccy\na,5,USD\nb,5,EUR\n", "--where", "ccy=eur")[0] == rows(b="5")


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [
        (["customer=acme"], "abde"),
        (["Customer != Acme"], "c"),
        (["Customer=Acme", "Customer=Zeta"], "abcde"),
        (["Customer~et"], "c"),
        (["Date<=2026-03-05"], "ace"),
        (["Date>1 March 2026", "Date<04/01/2026"], "bce"),
        (["Amount>=200", "Amount<1000"], "bcde"),
        (["Amount=200"], "bcd"),
    ],
)
def test_where(read, conditions, kept):
    found, _ = read(LEDGER, *(word for text in conditions for word in ("--where", text)))
    assert "".join(sorted(found)) == kept


@pytest.mark.parametrize(
    "dates",
    [
        ("31.03.2026", "01.04.2026"),
        ("3/31/26", "4/1/26"),
        ("31-Mar-26", "01-Apr-26"),
        ("March 31, 2026", "April 1st, 2026"),
        ("31. März 2026", "1 avr. 2026"),
        ("2026-03-31T23:59:00Z", "2026/04/01 0:00"),
        ("20260331", "20260401"),
    ],
)
def test_date_spellings(read, dates):
    text = "id;date;amount\na;{};1\nb;{};2\n".format(*dates)
    assert read(text, "--where", "date<=2026-03-31")[0] == rows(a="1")


def test_doubtful_dates(ledger, read):
    text, march = "id,date,amount\na,03/04/2026,1\nb,01/02/2026,2\n", "date<=2026-03-31"
    assert "--dates" in ledger(text, "--equal", "1", "--where", march, code=2).stderr
    assert read(text, "--where", march, "--dates", "dmy")[0] == rows(b="2")
    assert read(text, "--where", march, "--dates", "mdy")[0] == rows(a="1", b="2")
    damaged = LEDGER + "f,Acme,soon,1.00\n"
    assert "l.csv:7:" in ledger(damaged, "--equal", "1", "--where", march, code=2).stderr


def test_include_and_exclude(ledger):
    assert ledger(LEDGER, "--equal", "700").stdout == "e\na b c d\n"
    assert ledger(LEDGER, "--equal", "700", "--include", "a").stdout == "a b c d\n"
    assert ledger(LEDGER, "--equal", "700", "--exclude", "a").stdout == "e\n"
    assert "no row" in ledger(LEDGER, "--equal", "700", "--include", "z", code=2).stderr


def test_first_warns_of_others(ledger):
    assert "other matches" in ledger(LEDGER, "--equal", "700", "--first").stderr
    assert ledger(LEDGER, "--equal", "100", "--first").stderr == ""


def test_tables_say_whether_a_match_is_alone(ledger):
    def tables(*arguments, code=0):
        return ledger(LEDGER, "--format", "pretty", *arguments, code=code).stdout

    assert tables("--closest", "99.5") == (
        "Match 1, 1 item\n"
        "  a           100.00\n"
        "  ──────────────────\n"
        "  Total       100.00\n"
        "  Difference    0.50\n"
        "\n"
        "This is the only match.\n"
    )
    many = tables("--at-least", "0")
    assert many.count("Match ") == 5
    assert "There are 31 matches" in many
    assert "--where" in many
    assert "no match" in tables("--equal", "1", code=1)


def test_explain(ledger):
    assert ledger(LEDGER, "--equal", "300", "--explain").stdout == (
        "items  matches\n    2        3\n  all        3\nin every match: a\nin no match: e\n"
    )
    records = ledger(LEDGER, "--equal", "300", "--explain", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(record) for record in records] == [
        {"sizes": {"2": "3"}, "in_all": ["a"], "in_none": ["e"]},
        {"status": "complete", "count": "3"},
    ]
    ledger(LEDGER, "--equal", "1", "--explain", code=1)
