/* What must hold of anything that Accord writes. A breach aborts, which the fuzzer reports. */
#ifndef ACCORD_TESTS_FUZZ_OUTPUT_H
#define ACCORD_TESTS_FUZZ_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool condition, const char *what, const char *text);
void require_utf8(const char *text, size_t length);
/* No NaN, infinity or negative zero, unless the user's own `input` could be what is shown. */
void require_plain_numbers(const char *text, const char *input, size_t input_length);

#endif
