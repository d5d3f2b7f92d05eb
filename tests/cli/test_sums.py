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
        "-----------\n|id|Amount|\n|--|------|\n|a|1.200,50|\n|b|3,00-|\n-----------\n",
        "a|1200,50\nb|-3,00\n",
        "a,1200.50,x|5\nb,-3,y|6\n",
        "Beleg;Betrag\na;1.200,50 S\nb;3,00 H\n",
        'id,amount\n="a",="1200.50"\nb,\'-3\n',
        "Time,Name,Amount,Running Bal.\n10:00,a,1200.50,1300.50\n11:30,b,-3,1297.50\n",
        "3/2/2026,1200.50,*,a\n3/3/2026,-3.00,*,b\n",
        "id,amount\na,$1200.50 CAD\nb,CAD $-3\n",
        "id,amount\na,\u200f1200.50 Dr.\nb,<3>\n",
        "id;Saldo\na;1.200,50S\nb;3,00H\n",
        "id;Valor\na;1.200,50 D\nb;3,00 C\n",
        "id;Belopp\na;1 200,50 kr\nb;-3:-\n",
        "id,金額\na,1200.5\nb,▲3\n",
        "id,amount\n----,------\na,1200.50\nb,-3\n,======\n",
        "id,amount,\na,1200.50,\nb,-3,ask Ann\n",
        "id,Amount,Tax Amount,Amount Due Date\na,1200.50,0.10,2026-03-01\nb,-3,0.00,2026-03-02\n",
        "Company:,Acme,Report:,Open amounts\nid,amount\na,1200.50\nb,-3\n",
        "id,amount,note\na,1200.50,5; 6\nb,-3,7; 8\n",
        "Invoice,Amount\nNumber,Due\na,1200.50\nb,-3\n",
        "id,Method,amount\na,Credit,1200.50\nb,Debit,-3\n",
        "id,amount,D/C\na,1200.50,D\nb,-3,C\n",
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
        ("id;amount\na;5,00\n*;5,00\nb;3,00-\n*;3,00-\n** Account 47;2,00\n", 6),
        ("Kunde;Betrag\na;5\na Ergebnis;5\nb;-3\nGesamtergebnis;2\n", 5),
        ("Beleg;Betrag\na;5\nÜbertrag;5\nBeleg;Betrag\nÜbertrag;5\nb;-3\n", 5),
        ("id,amount\na,5\nb,-3\n\nPrepared by:,J. Smith\nPercentage of total,100%\n", 5),
        (",No,Amount\n3M,,\n,a,5\n,b,-3\n", 2),
        ("Date,Text,Amount\n1/3/2026,Balance on 1/3/2026,\n2/3/2026,a,5\n3/3/2026,b,-3\n", 2),
        ("Naam;Af Bij;Bedrag\na;Af;5\nb;Bij;3\n", 1),
        ("id,amount,CdtDbtInd\na,5,DBIT\nb,3,CRDT\n", 1),
        (
            "EXTF;700;21;Buchungsstapel;12;29098;55003\n"
            "Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Basis-Umsatz;Belegfeld\n"
            "5,00;S;EUR;;a\n3,00;H;EUR;;b\n",
            2,
        ),
        ("x,y\na,5\nb,-3\n", 1),
        ("Open items\na,5\nb,-3\n", 1),
        ("Unpaid invoices,\nx,y\na,5\nb,-3\n", 2),
        ("id;Umsatz;\na;5;S\nb;3;H\n", 1),
        ("Naam;Af Bij;Bedrag;Saldo\na;Af;5;95\nb;Bij;3;98\n", 1),
        ("id,amount\na,5\nTotal May,5\nTotal June,0\nb,-3\n", 4),
        ("id,Item,amount\na,1,5\nb,2,-3\n,3,2\n", 4),
        ("id,text,amount\na,x,5\nb,y,-3\nb,Customer total,2\n", 4),
        ("id,date,amount\n> 90,,\na,2026-03-01,5\nb,2026-03-02,-3\n", 2),
        ("No,Amount\n7,9.50\n\nid,date,amount\na,2026-03-01,5\nb,2026-03-02,-3\n", 2),
        ("|St|Ref|Amount|Text|\n||a|5,00||\n||b|3,00-||\n|** Account 47|2,00||\n", 4),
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


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("id,amount\nA1,5\nA2,6\nKokku,11\n", 4, "sum of rows above"),
        ("id,amount\nA1,5\nA2,6\n,12\n", 4, "no id"),
        ("id,amount\nA1,5\nA2,6\nTotal,11\nCount,2\n", 5, "follows a total"),
        ("No,Date,Amount\n101,2026-03-01,5\n,2026-03-02,5\n", 3, "has a date"),
        ("id,Ind,amount\nA1,D,5\nA2,C,6\n", 1, "D/C"),
        ("id,amount\n1001,5\n1002,6\n2 invoices,11\n", 4, "sum of rows above"),
        ("id,memo,amount\nA1,Deposit,5\nA2,Balance,5\n", 3, "number of its own"),
        ("id,date,name,amount\nA1,2026-03-01,BP,5\nA2,2026-03-02,Total,5\n", 3, "number of its"),
        ("No,text,amount\n1,x,5\n2,y,6\n3,March total,11\n", 4, "sum of rows above"),
        ("id,currency,amount\nA1,,5\nA2,USD,6\n", 2, "no currency"),
        ("id,type,amount\nA,Invoice,5\nB,Sales Credit Note,6\nC,Payment,-1\n", 3, "no minus"),
    ],
)
def test_doubtful_rows_stay_with_a_warning(read, text, line, message):
    found, warnings = read(text)
    assert len(found) == text.count("\n") - 1 - text.count("\nTotal")
    assert any(f"l.csv:{line}:" in said and message in said for said in warnings.splitlines())


def test_a_row_with_a_number_of_its_own_needs_no_name(read):
    assert read("Name,Invoice,Amount\nAcme,1001,5\n,1002,5\n")[0] == {"Acme": 5, "3": 5}


def test_a_sum_apart_under_bare_amounts_is_named(read):
    found, warnings = read("10\n5\n\n15\n")
    assert len(found) == 3
    assert "l.csv:4:" in warnings


def test_totals_may_omit_an_opening_balance(read):
    text = "id,amount\nOpening balance,100\na,5\nb,-3\nTotal,2\nClosing balance,102\n"
    assert read(text)[0] == rows(a="5", b="-3") | {"Opening balance": 100}


def test_a_reversal_does_not_hide_the_sides(read):
    text = "id,amount,D/C\na,5,D\nb,3,C\nc,-1,D\nd,2,D\n"
    assert read(text)[0] == rows(a="5", b="-3", c="-1", d="2")


def test_amounts_go_with_their_own_currency(ledger, read):
    text = "id,Local amount,Local currency,Amount,Currency\na,9,EUR,10,USD\nb,6,EUR,5,GBP\n"
    assert read(text, "--column", "Local amount")[0] == rows(a="9", b="6")
    assert "currencies" in ledger(text, "--equal", "15", "--column", "Amount", code=2).stderr
    text = "id,Currency,Amount,Amount (EUR)\na,USD,10,9\nb,GBP,5,6\n"
    assert read(text, "--column", "Amount (EUR)")[0] == rows(a="9", b="6")


def test_each_currency_may_have_a_total(read):
    text = "id,ccy,amount\na,USD,1\nb,EUR,2\nc,USD,4\nTotal,USD,5\nTotal,EUR,2\n"
    assert read(text, "--where", "ccy=USD")[0] == rows(a="1", c="4")


def test_reading_keeps_to_the_limits(ledger):
    assert "limit of 2000000" in ledger("1\n" * 2_000_001, "--equal", "1", code=2).stderr
    long = "1\n" * 200_000
    assert "memory" in ledger(long, "--equal", "1", "--memory-limit", "20M", code=3).stderr


def test_ids(read):
    assert read("id,amount\na,1\na,2\n,4\n")[0] == {"a@2": 1, "a@3": 2, "4": 4}
    assert read("Invoice no,amount\n1001,1\n1002,2\n")[0] == {"1001": 1, "1002": 2}
    assert read("Amount\n1,200.00\n3.50\n")[0] == {"2": 1200, "3": 3.5}
    assert read("12,50\n1.000,00\n")[0] == {"1": 12.5, "2": 1000}
    assert read("id,amount\n1,200\n2,300\n")[0] == {"1": 200, "2": 300}
    typed = "Type,Num,Amount\nInvoice,1001,1\nInvoice,1002,2\nPayment,,5\n"
    assert read(typed) == ({"1001": 1, "1002": 2, "4": 5}, "")
    assert read(typed, "--id", "Type")[0] == {"Invoice@2": 1, "Invoice@3": 2, "Payment": 5}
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
        ("id,amount,note\na,10,50,\nb,5,25,\n", 2, "more fields"),
        ("id,name,amount,tax\na,x,10.00,1.00\nb,5.00,0.50\nc,y,2.00,0.20\n", 3, "fewer fields"),
        ("1001,250\n1007,45\n", 1, "an id and an amount"),
        ("1,20\n2,30\n3,45\n", 1, "an id and an amount"),
        ("10 200 300\n", 1, "one amount or several"),
        ("id,Sold,Credit\na,10,0\nb,20,5\n", 1, "--column"),
        ("id,amount\nA1,10\n\nA2,ten\n", 4, "cannot read"),
        ("id,amount\na,12345678901234567890\n", 2, "18 digits"),
        ("id,Ut,In,Saldo\na,12,,988\nb,,100,1088\n", 1, "--column"),
        ("id,Debit,Credit\na,12.50,\nb,,-100.00\n", 1, "'Debit+Credit'"),
        ("id;Débit;Crédit\na;-12,50;\nb;;100,00\n", 1, "'Débit+Crédit'"),
        ("id,Credit Card Amount,Debit Card Amount\na,10,\nb,,5\n", 1, "--column"),
        ("id,amount,currency\na,5,Dollar (US)\nb,5,Dollar (CA)\n", 3, "currencies"),
        ("id,name,amount\nA1,Acme,10\nA2,New Balance,\nA3,Zeta,5\n", 3, "no amount"),
        ("a;R1 200,50\nb;R3,00\n", 1, "no column"),
        ("id,amount,\na,5,\nb,paid,x\nc,3,\n", 3, "cannot read"),
        ("Ref,Amount\nINV-1,paid\nINV-2,5\n", 2, "cannot read"),
        ("id,memo,amount\nA1,x,5\nTotal,,5\nA2,Balance,\n", 4, "no amount"),
        ("name,amount\na,paid\nb,5\n", 2, "cannot read"),
        ("id,memo,amount\na,Payment due,tbd\nb,x,5\n", 2, "cannot read"),
        ("id,amount,\na,5,note\nb,1,200\n", 3, "more fields"),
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
    assert read("id,in,out\na,5,\nb,,-3\n", "--column", "in+out")[0] == rows(a="5", b="-3")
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
        ("2026年3月31日", "2026년 4월 1일"),
    ],
)
def test_date_spellings(read, dates):
    text = "id;date;amount\na;{};1\nb;{};2\n".format(*dates)
    assert read(text, "--where", "date<=2026-03-31")[0] == rows(a="1")


def test_order_of_text(ledger, read):
    text = "id,month,amount\nA9,Mar-26,1\nA10,Apr-26,2\n"
    assert read(text, "--where", "id>A9")[0] == rows(A10="2")
    assert "whole dates" in ledger(text, "--equal", "1", "--where", "month<Apr-26", code=2).stderr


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
    assert "no search" not in ledger(LEDGER, "--equal", "300", "--explain", "--stats").stderr


def test_explain_refuses_only_what_it_could_not_finish(backtrack):
    amounts = [i * 10**13 + i * i for i in range(1, 201)]
    done = backtrack("sums", "--at-most", 10**17, "--explain", *amounts, code=3)
    assert "-k" in done.stderr
    # The partitions of 1 to 120 into distinct parts.
    ways = [1] + [0] * 120
    for part in range(1, 121):
        ways = [ways[n] + (ways[n - part] if n >= part else 0) for n in range(121)]
    done = backtrack("sums", "--at-most", 1205 * 10**12, "--explain", *amounts)
    assert f"all  {sum(ways) - 1}\n" in done.stdout
