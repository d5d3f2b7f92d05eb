BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
TARGET ?= backtrack

.PHONY: all clean

all:
	@test -f $(BUILD)/Makefile || cmake -S . -B $(BUILD) -DBACKTRACK_TESTS=ON -DBACKTRACK_WERROR=ON -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF
	@cmake --build $(BUILD) -j $(JOBS) --target $(TARGET) -- --no-print-directory

clean:
	rm -rf $(BUILD)
