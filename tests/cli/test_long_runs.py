"""Checkpoints, shards, estimates and MPI ranks, through the command."""

import filecmp
import json
import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

ON_LOOPBACK = Path(__file__).parents[2] / "tools/on-loopback"
LISTINGS = [
    "queens 14",
    "paths 6x6",
    "permutations a a b c d e f g h i --format jsonl",
    "tile 6x10 --pieces pentominoes",
    "sums --equal 90 " + " ".join(map(str, range(1, 60))),
]


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("command", LISTINGS, ids=lambda command: command.split()[0])
def test_forty_kills_lose_and_double_nothing(backtrack, build, tmp_path, command):
    backtrack(*command.split(), "-o", "whole")
    chance = random.Random(command)
    kills = 0
    patience = 0.01
    while kills < 40:
        options = f"-j {chance.randint(1, 3)} -o pieces --checkpoint saved --checkpoint-every 2ms"
        environment = os.environ | {"BACKTRACK_ISA": chance.choice(["plain", "avx2", "avx512"])}
        arguments = [build / "backtrack", *command.split(), *options.split()]
        with subprocess.Popen(arguments, cwd=tmp_path, env=environment) as process:
            time.sleep(chance.uniform(0, patience))
            process.kill()
        if process.returncode == -signal.SIGKILL:
            kills += 1
            patience *= 1.1
            continue
        assert process.returncode == 0
        assert filecmp.cmp(tmp_path / "whole", tmp_path / "pieces", shallow=False)
        (tmp_path / "saved").unlink()
        patience = 0.01
    backtrack(*command.split(), "-o", "pieces", "--checkpoint", "saved")
    assert filecmp.cmp(tmp_path / "whole", tmp_path / "pieces", shallow=False)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_says_how_to_resume(backtrack, build, tmp_path, number):
    arguments = ["queens", "22", "--count", "--checkpoint", "saved"]
    with subprocess.Popen(
        [build / "backtrack", *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        wait_until((tmp_path / "saved").exists)
        at_start = (tmp_path / "saved").read_bytes()
        assert "another run" in backtrack(*arguments, code=2).stderr
        process.send_signal(number)
        assert b"same command" in process.stderr.read()
    assert process.returncode == -number
    assert (tmp_path / "saved").read_bytes() != at_start
    assert os.listdir(tmp_path) == ["saved"]


def test_a_full_disk_keeps_the_last_checkpoint(backtrack, build, tmp_path):
    arguments = ["queens", "18", "--count", "--checkpoint", "saved"]
    backtrack(*arguments, "--time-limit", "50ms", code=3)
    good = (tmp_path / "saved").read_bytes()
    done = subprocess.run(
        [build / "backtrack", *arguments, "--checkpoint-every", "1ms"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (done.returncode, done.stdout) == (4, b"")
    assert (tmp_path / "saved").read_bytes() == good
    assert backtrack(*arguments).stdout == "666090624\n"


def test_resuming_refuses_another_output_or_other_options(backtrack, tmp_path):
    arguments = ["queens", 8, "--checkpoint", "saved"]
    backtrack(*arguments, "-o", "first")
    (tmp_path / "other").write_text("precious\n" * 1000)
    assert "does not hold" in backtrack(*arguments, "-o", "other", code=2).stderr
    assert (tmp_path / "other").read_text() == "precious\n" * 1000
    backtrack(*arguments, "-o", "missing", code=2)
    for options, cause in (("--format csv", "format"), ("-n 5", "limit"), ("-c", "listing")):
        assert cause in backtrack(*arguments, "-o", "first", *options.split(), code=2).stderr
    backtrack(*arguments, "-o", "first")
    assert (tmp_path / "first").read_text() == backtrack("queens", 8).stdout


def test_a_finished_jsonl_listing_resumes_to_the_same_file(backtrack, tmp_path):
    for _ in range(2):
        backtrack("queens", 6, "--format", "jsonl", "--checkpoint", "saved", "-o", "rows")
        assert (tmp_path / "rows").read_text() == backtrack("queens", 6, "--format", "jsonl").stdout


def test_the_time_limit_stops_a_batch_of_large_pictures(backtrack):
    arguments = ["words", "--word", "aa", "--format", "pretty", "-o", os.devnull]
    board = ("a" * 400 + "\n") * 400
    backtrack(*arguments, "--time-limit", "300ms", stdin=board, code=3, timeout=10)


def test_resumed_pictures_stay_apart(backtrack, tmp_path):
    arguments = ["queens", 13, "--format", "pretty"]
    backtrack(*arguments, "-o", "whole")
    arguments += ["-o", "resumed", "--checkpoint", "saved"]
    for limit in "20ms", "50ms":
        backtrack(*arguments, "--time-limit", limit, code=None)
    backtrack(*arguments)
    assert filecmp.cmp(tmp_path / "whole", tmp_path / "resumed", shallow=False)


def test_merge_names_what_is_wrong_with_a_set(backtrack):
    for shard in range(2):
        backtrack("queens", 10, "-c", "--shard", f"{shard}/2", "--checkpoint", f"part{shard}")
    assert backtrack("merge", "part1", "part0").stdout == "724\n"
    assert "1/2 is missing" in backtrack("merge", "part0", code=2).stderr
    assert "both shard 0" in backtrack("merge", "part0", "part0", code=2).stderr
    backtrack("queens", 10, "-c", "--shard", "1/3", "--checkpoint", "third")
    assert "number of shards" in backtrack("merge", "part0", "third", code=2).stderr
    backtrack("queens", 22, "-c", "--checkpoint", "long", "--time-limit", "1s", code=3)
    assert "unfinished" in backtrack("merge", "long", code=2).stderr


def test_shards_of_residues_need_a_checkpoint_and_merge(backtrack):
    arguments = ["paths", "15x15", "--count"]
    assert "--checkpoint" in backtrack(*arguments, "--shard", "0/2", code=2).stderr
    for shard in range(2):
        assert backtrack(*arguments, "--shard", f"{shard}/2", "--checkpoint", shard).stdout == ""
    assert backtrack("merge", 0, 1).stdout == backtrack(*arguments).stdout


def test_estimates_are_near_and_exact_where_they_can_be(backtrack):
    def estimate(*arguments):
        return json.loads(backtrack(*arguments, "--estimate", "--format", "jsonl").stdout)

    queens = estimate("queens", 20, "--count", "--time-limit", "1s")
    assert queens["solutions"] == pytest.approx(39029188884, rel=0.3)
    assert queens["seconds"] > 1
    small = estimate("queens", 8, "--time-limit", "300ms")
    assert (small["solutions"], small["solutions_error"]) == (92, 0)
    assert small["nodes"] == pytest.approx(2057, rel=0.1)
    assert "±" in backtrack("queens", 20, "--estimate", "--time-limit", "200ms").stdout


@pytest.fixture
def ranks(build, needs, tmp_path):
    launcher, program = needs("mpiexec"), needs(build / "backtrack-mpi")

    def start(count, command):
        arguments = [ON_LOOPBACK, launcher, "-n", str(count), program, *command.split()]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(arguments, cwd=tmp_path, text=True, **pipes)

    return start


@pytest.mark.parametrize(
    "command",
    [
        "queens 17 --count",
        "queens 14 -j 2 -n 300000",
        "queens 20 --count -n 100000",
        "queens 3",
        "paths 15x15 --count",
        "tile 3x20 --pieces pentominoes --format pretty",
        "sudoku --generate 5000 --seed 1",
        "cover",
        "cover missing.dlx",
        "--version",
    ],
)
def test_ranks_print_what_one_process_does(backtrack, ranks, command):
    stdin = "a b c\na\nb\nc\na b\nb c\n" * (command == "cover")
    alone = backtrack(*command.split(), stdin=stdin, code=None)
    job = ranks(3, command)
    assert job.communicate(stdin, timeout=60) == (alone.stdout, alone.stderr)
    assert job.returncode == alone.returncode


def descendants(process):
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        for child in children.read_text().split():
            yield int(child)
            yield from descendants(child)


@pytest.mark.parametrize("victim", [0, -1])
def test_a_job_with_a_killed_rank_resumes_on_other_ranks(backtrack, ranks, tmp_path, victim):
    command = "queens 15 -j 1 -o pieces --checkpoint saved --checkpoint-every 10ms"
    pieces = tmp_path / "pieces"
    job = ranks(3, command)
    wait_until((tmp_path / "saved").exists)
    members = [
        p for p in descendants(job.pid) if "backtrack-mpi" in Path(f"/proc/{p}/comm").read_text()
    ]
    wait_until(lambda: pieces.exists() and pieces.stat().st_size > 3_000_000)
    os.kill(members[victim], signal.SIGKILL)
    job.communicate(timeout=60)
    assert job.returncode != 0
    job = ranks(2, command)
    job.communicate(timeout=60)
    assert job.returncode == 0
    backtrack("queens", 15, "-o", "whole")
    assert filecmp.cmp(tmp_path / "whole", pieces, shallow=False)


def test_a_listing_too_large_to_sample_is_timed_by_its_pace(backtrack):
    options = ["--estimate", "--time-limit", "1s", "--format", "jsonl"]
    record = json.loads(backtrack("permutations", *range(100), *options).stdout)
    assert record["seconds"] > record["solutions"] * 1e-12
    assert json.loads(backtrack("permutations", *range(200), *options).stdout)["seconds"] is None


def test_the_estimate_of_a_shard_is_not_called_exact(backtrack):
    done = backtrack("queens", 8, "-c", "--shard", "0/4", "--estimate", "--format", "jsonl")
    assert json.loads(done.stdout)["solutions_error"] > 0


def test_a_finished_shard_of_puzzles_exits_0(backtrack):
    puzzles = ("11" + "." * 14 + "\n") * 2
    shards = [backtrack("sudoku", "--shard", f"{i}/2", stdin=puzzles).stdout for i in range(2)]
    assert "".join(shards) == "none\nnone\n"
