/* Decides whether the first row of the table names its columns, and finds rows that repeat or
 * continue that header. */
#ifndef ACCORD_SNIFF_HEADER_H
#define ACCORD_SNIFF_HEADER_H

#include "sniff/sniffer.h"

/* Sets `has_header`, `first_row`, `hints` and `stats` of `sniffer`. */
bool detect_header(Sniffer *sniffer);

/* Skips a row of units under the header, and refuses a second row of headings. It needs
 * sniffer->fields. */
bool check_second_header(Sniffer *sniffer);

#endif
