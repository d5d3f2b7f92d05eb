"""Traces and sheets, and the viewer in a real browser."""

import subprocess
from xml.etree import ElementTree

import pytest

HOSTILE = ["</script><b>x", '"&amp;\\N', "<!--{{data}}", "\x1b[31m"]
VISIBLE = [item.replace("\x1b", "␛") for item in HOSTILE]
SVG = "{http://www.w3.org/2000/svg}"
COMMANDS = [
    "queens 5",
    "sudoku 1..........2.3..",
    "latin 3 --all",
    "subsets 1 2 2",
    "combinations -k 3 1 2 3 4",
    "permutations a a b",
    "sums --less-than 13 3 5 8 10",
    "paths 3x3",
    "words --board ca/bt --word cat",
    "tile 2x3 --pieces dominoes --repeat",
    "cover",
]
COVER = "a b\na\nb\na b\n"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_the_text_tree_names_choices_and_reasons(backtrack, tmp_path):
    backtrack("queens", 2, "--trace", "tree.txt", code=1)
    assert (tmp_path / "tree.txt").read_text().splitlines() == [
        "backtrack queens 2",
        "The plain search: 3 nodes, 0 solutions, 4 refused choices.",
        "",
        "start",
        "├─ queen at 1,1",
        "│  ├─ queen at 2,1  ✗ column with 1,1",
        "│  └─ queen at 2,2  ✗ diagonal with 1,1",
        "└─ queen at 1,2",
        "   ├─ queen at 2,1  ✗ diagonal with 1,2",
        "   └─ queen at 2,2  ✗ column with 1,2",
    ]


@pytest.mark.parametrize("extension", ["txt", "dot", "svg", "html"])
def test_a_cut_trace_says_so_and_the_answer_stands(backtrack, tmp_path, extension):
    trace = tmp_path / f"tree.{extension}"
    assert backtrack("queens", 8, "-c", "--trace", trace, "--trace-nodes", 30).stdout == "92\n"
    assert "is cut" in trace.read_text()
    long_items = [f"{i}{'<' * 300}" for i in range(40)]
    backtrack("subsets", *long_items, "-c", "--trace", trace)
    assert trace.stat().st_size < 5_000_000


def test_items_stay_text_in_drawings(backtrack, needs, tmp_path):
    backtrack("subsets", *HOSTILE, "--trace", "tree.svg")
    backtrack("subsets", *HOSTILE, "--trace", "tree.dot")
    drawn = subprocess.run(
        [needs("dot"), "-Tsvg", tmp_path / "tree.dot"], capture_output=True
    ).stdout
    for svg in ((tmp_path / "tree.svg").read_text(), drawn):
        assert {f"take {item}" for item in VISIBLE} <= set(texts(svg))
    assert texts(backtrack("combinations", "-k", 4, *HOSTILE, "--format", "svg").stdout) == VISIBLE


@pytest.mark.parametrize("command", COMMANDS)
def test_a_sheet_has_a_picture_for_each_solution(backtrack, command):
    sheet = ElementTree.fromstring(
        backtrack(*command.split(), "--format", "svg", stdin=COVER).stdout
    )
    assert len(sheet.findall(f"{SVG}g")) == backtrack(*command.split(), stdin=COVER).stdout.count(
        "\n"
    )


def test_an_endless_sheet_is_refused(backtrack):
    done = backtrack("queens", 18, "--format", "svg", code=2)
    assert (done.stdout, "--limit" in done.stderr) == ("", True)


@pytest.fixture
def viewer(backtrack, needs, tmp_path):
    """Opens a command's trace, and at the end demands no errors and no requests but the file."""
    chromium = needs("chromium")
    from playwright.sync_api import sync_playwright

    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def open_trace(*arguments, **settings):
            trace = tmp_path / "trace.html"
            backtrack(*arguments, "--trace", trace, stdin=COVER)
            page = browser.new_page(offline=True, **settings)
            page.on("console", problems.append)
            page.on("pageerror", problems.append)
            page.on(
                "request", lambda request: request.url == trace.as_uri() or problems.append(request)
            )
            page.goto(trace.as_uri())
            return page

        yield open_trace
        browser.close()
    assert problems == []


def test_stepping_playing_clicking_and_folding(viewer):
    page = viewer("queens", 4)
    event, board = page.locator("#event"), page.locator("#board")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    assert event.inner_text() == "Refuse “queen at 2,1”: column with 1,1"
    page.click("#back")
    assert event.inner_text() == "Choose “queen at 1,1”"
    page.keyboard.press("n")
    assert board.get_attribute("aria-label") == ". ♛ . . . . . ♛ ♛ . . . . . ♛ ."
    assert page.locator("#depths tr").last.inner_text().split() == ["4", "2", "14"]

    page.keyboard.press("0")
    x, y = page.evaluate("view.place(search.nodes[0].children[2])")
    page.locator("#tree").click(position={"x": x, "y": y})
    assert event.inner_text() == "Choose “queen at 1,3”"
    assert board.get_attribute("aria-label").count("♛") == 1
    page.keyboard.press("f")
    assert page.evaluate("view.shown.length") == 61 - 12
    page.click("#unfold")
    assert page.evaluate("view.shown.length") == 61
    zoom = page.evaluate("view.zoom")
    page.keyboard.press("+")
    assert page.evaluate("view.zoom") > zoom

    page.locator("#slider").fill("0")
    assert event.inner_text() == "Start"
    page.select_option("#speed", "200")
    page.click("#play")
    page.get_by_text("The search is over").wait_for()
    assert page.locator("#play").inner_text() == "Play"


def test_every_command_shows_its_state_on_a_dark_phone(viewer):
    for command in COMMANDS:
        page = viewer(*command.split(), viewport={"width": 360, "height": 700}, color_scheme="dark")
        page.keyboard.press("n")
        page.keyboard.press("n")
        assert "solution" in page.locator("#event").inner_text()
        assert page.locator("#board").is_visible() or page.locator("#items li").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.close()


def test_the_viewer_shades_diagonals(viewer):
    page = viewer("sudoku", "1" + "." * 15, "--diagonal")
    page.keyboard.press("n")
    grounds = page.evaluate("""() => {
        const board = document.getElementById('board'), side = board.width;
        const {data} = board.getContext('2d').getImageData(0, 0, side, side);
        return [...Array(16).keys()].map((i) => {
            const [x, y] = [i % 4, i >> 2].map((at) => Math.round((at + 0.2) * side / 4));
            return data[4 * (y * side + x) + 2];
        });
    }""")
    assert "".join(".#"[ground != grounds[1]] for ground in grounds) == "#..#.##..##.#..#"


def test_items_stay_text_in_the_viewer(viewer):
    page = viewer("combinations", "-k", 4, *HOSTILE)
    page.keyboard.press("n")
    assert page.locator("#items li").all_inner_texts() == VISIBLE
    assert page.locator("b").count() == 0
