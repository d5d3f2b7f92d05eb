"""subsets, combinations and permutations, against itertools."""

import csv
import io
import itertools
import json
import math
import random
import sys

import pytest

sys.set_int_max_str_digits(0)


def brute_force(command, items, sizes, repeat, positions):
    ranks = range(len(items)) if positions else [items.index(item) for item in items]
    if command == "permutations":
        make = (lambda r, k: itertools.product(r, repeat=k)) if repeat else itertools.permutations
    else:
        make = itertools.combinations_with_replacement if repeat else itertools.combinations
    rows = {row for size in sizes for row in make(sorted(ranks), size)}
    return [[items[rank] for rank in row] for row in sorted(rows)]


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_itertools(backtrack, seed):
    draw = random.Random(seed)
    command = draw.choice(["subsets", "permutations"])
    repeat, positions = draw.random() < 0.2, draw.random() < 0.4
    names = [f"{i}{'é' * draw.choice([0, 0, 3, 9, 40])}" for i in range(12)]
    count = 5 if repeat else 7 if command == "permutations" else 13
    items = draw.choices(names, k=count)
    least, most = sorted(draw.choices(range(count + 1), k=2))
    separator = draw.choice(["", " ", " and "])
    expected = brute_force(command, items, range(least, most + 1), repeat, positions)
    lines = [separator.join(row) + "\n" for row in expected]
    arguments = [command, *items, "-k", f"{least}..{most}", "--separator", separator]
    arguments += ["--repeat"] * repeat + ["--positions"] * positions
    assert backtrack(*arguments).stdout == "".join(lines)
    assert backtrack(*arguments, "--count").stdout == f"{len(lines)}\n"
    skip, limit = draw.randrange(len(lines)), draw.randrange(1, len(lines) + 1)
    rest = backtrack(*arguments, "--skip", skip, "--limit", limit, "--format", "jsonl").stdout
    records = [json.loads(line) for line in rest.splitlines()[:-1]]
    assert [record["solution"] for record in records] == expected[skip : skip + limit]


def test_edges(backtrack):
    assert backtrack("subsets").stdout == "\n"
    assert backtrack("permutations").stdout == "\n"
    assert backtrack("combinations", "-k", 0, "a").stdout == "\n"
    assert backtrack("combinations", "-k", 1, code=1).stdout == ""
    assert backtrack("combinations", "-k", 1, "--repeat", "--count", code=1).stdout == "0\n"
    assert backtrack("permutations", "-k", 3, "a", "b", code=1).stdout == ""
    assert backtrack("subsets", "a", "--skip", 2, code=1).stdout == ""
    assert backtrack("subsets", "a", "b", "--skip", 1, "--count").stdout == "3\n"


def test_a_hundred_thousand_items(backtrack):
    items = [str(i) for i in range(100_000)]
    text = "\n".join(items)

    def run(*arguments):
        return backtrack(*arguments, "--file", "-", stdin=text).stdout

    assert run("permutations", "-n", 2).splitlines()[1].split() == items[:-2] + items[:-3:-1]
    assert run("subsets", "--count") == f"{2**100_000}\n"
    total = math.comb(100_000, 5)
    assert run("combinations", "-k", 5, "--skip", total - 1).split() == items[-5:]
    assert len(set(run("combinations", "-k", 5, "--sample", 500).splitlines())) == 500


def test_large_multiset_counts(backtrack):
    items = [str(i) for i in range(60) for _ in range(i % 4 + 1)]
    subsets, sequences = [1], [1]
    for copies in (i % 4 + 1 for i in range(60)):
        sizes = range(len(subsets) + copies)
        parts = [[j for j in range(copies + 1) if 0 <= k - j < len(subsets)] for k in sizes]
        sequences = [sum(math.comb(k, j) * sequences[k - j] for j in parts[k]) for k in sizes]
        subsets = [sum(subsets[k - j] for j in parts[k]) for k in sizes]
    for command, counts in ("subsets", subsets), ("permutations", sequences):
        for least, most in (70, 70), (3, 140), (120, 150):
            done = backtrack(command, *items, "-k", f"{least}..{most}", "--count")
            assert int(done.stdout) == sum(counts[least : most + 1])


def test_ranks_within_part_of_a_large_multiset(backtrack):
    arguments = ["permutations", *(i // 3 if i % 5 else i for i in range(300)), "-k", "148..150"]
    skip = int(backtrack(*arguments, "--count").stdout) // 7
    rows = backtrack(*arguments, "--skip", skip, "-n", 500).stdout.splitlines()
    assert backtrack(*arguments, "--rank", rows[-1]).stdout == f"{skip + 499}\n"


def test_a_count_too_large_names_the_limit(backtrack):
    arguments = ["permutations", "--repeat", "-k", 2_000_000, *range(10)]
    assert "1000000" in backtrack(*arguments, "--count", code=2, timeout=5).stderr
    assert backtrack(*arguments, "--count", "--limit", 7).stdout == "7\n"


def test_a_sample_traces_the_tree_that_it_is_drawn_from(backtrack, tmp_path):
    done = backtrack("subsets", 1, 2, 2, "--sample", 2, "--trace", "tree.txt")
    assert done.stdout.count("\n") == 2
    assert "same as its sibling" in (tmp_path / "tree.txt").read_text()


def test_items_stay_text(backtrack):
    items = ["=1+1", "-5", 'say "hi", you', "日本"]
    table = backtrack("combinations", "-k", 4, "--format", "csv", "--", *items).stdout
    assert list(csv.reader(io.StringIO(table))) == [["'=1+1", *items[1:]]]
    record = backtrack("combinations", "-k", 4, "--format", "jsonl", "--", *items).stdout
    assert json.loads(record.splitlines()[0]) == {"solution": items}


def test_files_as_people_save_them(backtrack):
    text = "\ufeff\r\nNew York \r\n\r\nOslo\r\nNew York"
    done = backtrack("combinations", "-k", 2, "--file", "-", "--separator", "/", stdin=text)
    assert done.stdout == "New York/New York\nNew York/Oslo\n"


@pytest.mark.parametrize(
    ("arguments", "rank"),
    [
        (["permutations", "a", "b", "--rank", "a b"], 0),
        (["permutations", "a", "a", "b", "--separator", "", "--rank", "baa"], 2),
        (["permutations", "New York", "Oslo", "--rank", "Oslo New York"], 1),
        (["combinations", "-k", 2, "a", "b", "c", "--rank", "c a"], 1),
        (["subsets", "a", "b", "--rank", ""], 0),
    ],
)
def test_rank(backtrack, arguments, rank):
    assert backtrack(*arguments).stdout == f"{rank}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["combinations", "a"], "-k"),
        (["subsets", "a", "--repeat"], "-k"),
        (["subsets", "a", "--file", "-"], "not both"),
        (["subsets", "a", "--skip", "1e3"], "whole number"),
        (["subsets", "a", "--seed", 1], "--sample"),
        (["subsets", "a", "b", "--rank", "a c"], "not made of the items"),
        (["subsets", "a", "b", "--rank", "a a"], "more often"),
        (["permutations", "a", "b", "--rank", "a"], "no result has 1 item"),
        (["subsets", 1, 2, 12, "--separator", "", "--rank", 12], "two ways"),
        (["subsets", 1, 1, "--positions", "--rank", 1], "two ways"),
    ],
)
def test_refusals(backtrack, arguments, message):
    assert message in backtrack(*arguments, code=2).stderr


def test_items_keep_to_the_memory_limit(backtrack):
    items = "".join(f"{number}\n" for number in range(200_000))
    done = backtrack(
        "subsets", "--file", "-", "-n", 1, "--memory-limit", "10M", stdin=items, code=3
    )
    assert "memory" in done.stderr
