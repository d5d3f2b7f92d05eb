"""What every command shares: options, formats, output files, limits and terminals."""

import itertools
import json
import os
import re
import signal
import subprocess
import time

import pytest

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a command"),
        ("kings 8", "'kings' is not a command"),
        ("queens 8 --fast", "--fast"),
        ("queens 8 -x", "-x"),
        ("queens 8 --limit", "--limit needs a value"),
        ("queens 8 --count=3", "--count takes no value"),
        ("queens 8 -n 0", "--limit takes a whole number"),
        ("queens 8 -n 99999999999999999999", "--limit takes a whole number"),
        ("queens 8 --first -n 3", "--first"),
        ("queens 8 -j 0", "--threads"),
        ("queens 8 --format xml", "text|pretty"),
        ("queens 8 --format svg --count", "svg"),
        ("queens 8 --time-limit soon", "a time such as"),
        ("queens 8 --time-limit nan", "a time such as"),
        ("queens 8 --memory-limit 2X", "a size such as"),
        ("queens 8 --shard 3/3", "--shard"),
        ("queens 8 --shard 0/2 --first", "limit"),
        ("queens 8 --checkpoint saved", "--output"),
        ("queens 8 --checkpoint same -o ./same", "same file"),
        ("queens 8 --checkpoint-every 1s", "needs --checkpoint"),
        ("queens 8 --trace tree.png", ".html"),
        ("cover missing.dlx", "missing.dlx: No such file"),
        ("cover --encoding klingon", "unknown encoding"),
        ("subsets a b -k 3..1", "rising range"),
        ("merge", "checkpoints"),
    ],
)
def test_bad_usage_names_its_cause(backtrack, arguments, cause):
    done = backtrack(*arguments.split(), code=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_help_and_version(backtrack):
    commands = re.findall(r"^  (\w+)  ", backtrack("--help").stdout, re.MULTILINE)
    assert len(commands) == 12
    for command in commands:
        text = backtrack(command, "--help").stdout
        assert text == backtrack("help", command).stdout
        assert f"backtrack {command}" in text.partition("Examples:")[2]
    assert backtrack("--version", env={"BACKTRACK_ISA": "plain"}).stdout.endswith("(plain)\n")
    assert "BACKTRACK_ISA" in backtrack("queens", 4, env={"BACKTRACK_ISA": "mmx"}, code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "code", "last"),
    [
        ("queens 6", 0, {"status": "complete", "count": "4"}),
        ("queens 6 -n 3", 0, {"status": "limit", "count": "3"}),
        ("queens 3", 1, {"status": "complete", "count": "0"}),
        ("queens 8 --count", 0, {"status": "complete", "count": "92"}),
    ],
)
def test_jsonl_ends_with_the_status(backtrack, arguments, code, last):
    lines = backtrack(*arguments.split(), "--format", "jsonl", code=code).stdout.splitlines()
    assert json.loads(lines[-1]) == last
    assert all("solution" in json.loads(line) for line in lines[:-1])


def test_a_stopped_count_is_never_printed_as_a_number(backtrack):
    arguments = ["queens", 24, "--count", "--time-limit", "50ms"]
    assert backtrack(*arguments, code=3).stdout == ""
    assert (
        json.loads(backtrack(*arguments, "--format", "jsonl", code=3).stdout)["status"] == "stopped"
    )


def test_statistics_go_to_standard_error(backtrack):
    done = backtrack("queens", 8, "--count", "--stats")
    assert done.stdout == "92\n"
    assert re.match(r"nodes: \d+\ntime: .* s\nmethod: .+\ninstruction set: \w+\n", done.stderr)


def test_input_in_another_encoding_and_with_any_line_ending(backtrack):
    for ending in ("\n", "\r\n", "\r"):
        text = f"é{ending}ü{ending}"
        arguments = ["combinations", "-k", 2, "--file", "-"]
        assert backtrack(*arguments, stdin="\ufeff" + text).stdout == "é ü\n"
        assert (
            backtrack(*arguments, "--encoding", "utf-16", stdin=text.encode("utf-16")).stdout
            == "é ü\n"
        )
        assert "--encoding" in backtrack(*arguments, stdin=text.encode("cp1252"), code=2).stderr


def test_a_decoder_gives_up_the_last_letter(backtrack):
    arguments = ["permutations", "--file", "-", "--encoding", "windows-1255"]
    assert backtrack(*arguments, stdin="בית".encode("cp1255")).stdout == "בית\n"


def test_a_status_alone_replaces_no_earlier_result(backtrack, tmp_path):
    (tmp_path / "result").write_text("earlier\n")
    arguments = ["queens", 30, "--count", "--format", "jsonl", "--time-limit", "20ms"]
    backtrack(*arguments, "-o", "result", code=3)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier\n"]


def test_output_replaces_an_earlier_result_only_with_a_result(backtrack, tmp_path):
    result = tmp_path / "result"
    result.write_text("earlier\n")
    backtrack("cover", "-o", result, stdin="a\nb\n", code=2)
    backtrack("queens", 24, "-c", "--time-limit", "10ms", "-o", result, code=3)
    assert result.read_text() == "earlier\n"
    backtrack("queens", 4, "-o", result)
    assert result.read_text() == "2 4 1 3\n3 1 4 2\n"
    backtrack("queens", 3, "-o", result, code=1)
    assert result.read_text() == ""
    assert os.listdir(tmp_path) == ["result"]


def test_output_never_replaces_the_input(backtrack, tmp_path):
    (tmp_path / "puzzle.txt").write_text(PUZZLE)
    (tmp_path / "link").symlink_to("puzzle.txt")
    for option, name in (("-o", "link"), ("--trace", "puzzle.txt"), ("--checkpoint", "link")):
        backtrack("sudoku", "puzzle.txt", "-c", option, name, code=2)
    assert (tmp_path / "puzzle.txt").read_text() == PUZZLE


def test_an_unwritable_output_fails_before_the_search(backtrack):
    assert "no/such" in backtrack("queens", 26, "-c", "-o", "no/such", code=4, timeout=5).stderr
    assert "No space" in backtrack("queens", 8, "-o", "/dev/full", code=4).stderr


def test_a_slow_reader_bounds_memory_and_a_closed_pipe_is_silent(build):
    with subprocess.Popen(
        [build / "backtrack", "queens", "18", "-j", "4"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        time.sleep(1)
        with open(f"/proc/{process.pid}/status") as status:
            peak = int(re.search(r"VmHWM:\s*(\d+)", status.read())[1])
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE
    assert peak < 64_000 or os.environ.get("BACKTRACK_SANITIZED")


def test_a_terminal_gets_drawings_colours_and_a_summary(on_terminal):
    shown = on_terminal("queens", 4, "--first")
    assert shown.startswith("· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·\n1 solution in ")
    assert "\033[" not in shown
    assert "\033[" in on_terminal("queens", 4, env={"NO_COLOR": ""})
    assert "no solution" in on_terminal("queens", 3)
    assert re.search(r"--seed \d+", on_terminal("sudoku", "--generate", 1))


def test_a_terminal_shows_progress_after_a_second(on_terminal):
    shown = on_terminal("queens", 21, "--count", "--time-limit", "2s")
    assert re.search(r"\d%, .* left, [\d,]+ found, .* nodes/s", shown)
    assert "time limit" in shown


def test_the_examples_give_the_known_answers(build):
    def output(name):
        return subprocess.run(
            build / "examples" / name, capture_output=True, text=True, check=True
        ).stdout

    assert output("colouring") == "120 colourings\n"
    assert (
        output("linked_list") == "apple fig pear\napple fig plum\napple pear plum\nfig pear plum\n"
    )
    tour = [(ord(square[0]), int(square[1])) for square in output("knights_tour").split()]
    assert len(set(tour)) == 64
    assert all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in itertools.pairwise(tour))


@pytest.mark.parametrize(
    ("command", "given", "count"), [("cover", "a\n", "0"), ("sudoku", PUZZLE + "\n", "1")]
)
def test_the_time_limit_ends_a_wait_for_input(build, command, given, count):
    arguments = [build / "backtrack", command, "--time-limit", "300ms", "--format", "jsonl"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        process.stdin.write(given)
        process.stdin.flush()
        assert process.wait(timeout=20) == 3
        assert json.loads(process.stdout.readlines()[-1]) == {"status": "stopped", "count": count}


def test_a_file_past_the_limit_is_refused_unread(backtrack, tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.write(b"a\n" * 200_000)
        file.truncate(1 << 40)
    assert "limit of 500 MB" in backtrack("subsets", "--file", "huge", code=2).stderr


def test_an_endless_binary_stream_is_refused_at_its_start(backtrack):
    assert "/dev/zero:1: this is not" in backtrack("subsets", "--file", "/dev/zero", code=2).stderr


def test_drawings_resume_from_a_checkpoint(backtrack, tmp_path):
    arguments = ["queens", 300, "-n", 60, "--format", "pretty"]
    saving = [*arguments, "--checkpoint", "saved", "-o", "boards"]
    for _ in range(3):
        backtrack(*saving, "--time-limit", "20ms", code=None)
    backtrack(*saving)
    assert (tmp_path / "boards").read_text() == backtrack(*arguments).stdout
