BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
TARGET ?= backtrack
PREFIX ?= /usr/local

.PHONY: install deb all clean

all:
	@test -f $(BUILD)/Makefile || cmake -S . -B $(BUILD) -DBACKTRACK_TESTS=ON -DBACKTRACK_WERROR=ON -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF
	@cmake --build $(BUILD) -j $(JOBS) --target $(TARGET) -- --no-print-directory

install:
	@$(MAKE) --no-print-directory all TARGET=installable
	@DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)" --strip
	@test -n "$(DESTDIR)" || test "$$(id -u)" != 0 || ldconfig

deb:
	@$(MAKE) --no-print-directory all TARGET=installable
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
