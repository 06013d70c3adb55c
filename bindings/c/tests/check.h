// What the C tests share. They compile as C99 and as C++.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tabor.h>

#define CHECK(holds) check((holds), #holds, __FILE__, __LINE__)
#define OK(call) CHECK((call) == TABOR_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(tabor_last_error(), (words)) != NULL)

static void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nthe last error: %s\n", file, line, text, tabor_last_error());
        exit(1);
    }
}

// The buffer has exactly the file's size, so that the sanitiser notices a copy that runs past it.
static uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    uint8_t *bytes = (uint8_t *)malloc(*length);
    rewind(file);
    CHECK(fread(bytes, 1, *length, file) == *length);
    fclose(file);
    return bytes;
}
