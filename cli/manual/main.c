#include "manual.h"

static const struct {
    const char *name;
    void (*write)(void);
} writers[] = {{"man", manual_write_man},
               {"bash", manual_write_bash},
               {"zsh", manual_write_zsh},
               {"fish", manual_write_fish}};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof writers / sizeof *writers; i++)
        if (strcmp(argv[1], writers[i].name) == 0) {
            if (freopen(argv[2], "w", stdout)) {
                writers[i].write();
                if (!ferror(stdout) && fclose(stdout) == 0)
                    return CLI_OK;
            }
            perror(argv[2]);
            return CLI_FAILED;
        }
    fputs("Usage: write-manual man|bash|zsh|fish FILE\n", stderr);
    return CLI_BAD_INPUT;
}
