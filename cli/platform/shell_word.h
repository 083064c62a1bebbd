/* Classifies a word of a command line, to decide how it must be quoted. */
#ifndef ACCORD_CLI_SHELL_WORD_H
#define ACCORD_CLI_SHELL_WORD_H

#include <stdbool.h>
#include <stddef.h>

/* Returns the length of the character at `text`, or 0 if it is invalid UTF-8, a control character,
 * a line separator or a bidirectional control, none of which may reach a terminal. */
size_t measure_printable_character(const char *text);

/* Returns whether every character of `word` is printable. */
bool is_printable_word(const char *word);

/* Returns whether `word` is not empty and holds only letters, digits and `punctuation`. */
bool is_plain_word(const char *word, const char *punctuation);

#endif
