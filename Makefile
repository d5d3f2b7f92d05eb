# make          builds build/backtrack and the libraries
# make run      installs missing system packages, builds, and solves an example
# make test     the same, and runs the tests
# make bench    times the product; PEERS names a folder of programs to compare with
# make install  honours PREFIX and DESTDIR; make deb builds a package
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
TARGET ?= installable
PREFIX ?= /usr/local
PEERS ?= peers
export BUILD

# Any other target is a test, an example or a benchmark program.
TESTS = $(if $(filter-out installable,$(TARGET)),-DBACKTRACK_TESTS=ON)
MAKEFLAGS += --no-print-directory

.PHONY: all run test bench install deb clean

all:
	@cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
	  -DCMAKE_TARGET_MESSAGES=OFF $(TESTS) $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD) -j $(JOBS) --target $(TARGET)

run:
	@tools/packages build
	@echo "Building, which takes about a minute the first time..."
	@$(MAKE) all
	$(BUILD)/backtrack sudoku 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..

test:
	@tools/packages test
	@$(MAKE) all TARGET=all
	@tools/python-env
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure
	BACKTRACK_BUILD=$(BUILD) $(BUILD)/venv/bin/pytest -q tests
	$(BUILD)/venv/bin/ruff check -q
	$(BUILD)/venv/bin/mypy

bench:
	@tools/packages test
	@$(MAKE) all TARGET=all
	@tools/python-env
	@$(BUILD)/venv/bin/python bench/run.py --build $(BUILD) --peers $(PEERS) $(BENCH)

install: all
	@DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)" --strip
	@test -n "$(DESTDIR)" || test "$$(id -u)" != 0 || ldconfig

deb: all
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
