# R vectors as the columns of column_stream.h.

# Unmarked text that is valid UTF-8 is taken as such: enc2utf8 would escape it in the C locale.
convert_to_utf8 <- function(text) {
  is_native <- Encoding(text) == "latin1" | !validUTF8(text)
  text[is_native] <- enc2utf8(text[is_native])
  Encoding(text) <- "UTF-8"
  text
}

# init.c reads these fields by position. `format` is an Arrow format string.
create_column <- function(name, format, values, is_missing, dictionary = NULL, is_ordered = FALSE) {
  list(name, format, values, if (any(is_missing)) as.raw(is_missing), dictionary, is_ordered)
}

convert_factor <- function(name, codes, levels, is_ordered) {
  labels <- if (length(levels)) convert_to_utf8(levels) else character()
  dictionary <- create_column(NULL, "U", labels, is.na(levels))
  create_column(name, "i", as.integer(codes) - 1L, is.na(codes), dictionary, is_ordered)
}

# A class, such as bit64's or haven's, may have missing values of its own.
convert_numbers <- function(name, x) {
  format <- if (inherits(x, "integer64")) "l" else if (is.integer(x)) "i" else "g"
  create_column(name, format, x, if (is.object(x) || anyNA(x)) is.na(x))
}

# Converts the vector `x`. `name` is NULL in a table without a header.
convert_column <- function(x, name = NULL) {
  name <- if (!is.null(name)) format_labels(name)
  if (inherits(x, c("Date", "POSIXt"))) {
    x <- format(x, digits = 6L)
  }
  if (NCOL(x) == 1L && is.factor(x)) {
    convert_factor(name, unclass(x), levels(x), is.ordered(x))
  } else if (NCOL(x) > 1L || !typeof(x) %in% c("character", "logical", "integer", "double")) {
    # Arrow's list type, which the library refuses if the column is used.
    create_column(name, "+l", raw(NROW(x)), FALSE)
  } else if (is.character(x)) {
    labels <- unique(as.vector(unclass(x)))
    convert_factor(name, match(unclass(x), labels), labels, FALSE)
  } else if (is.logical(x)) {
    create_column(name, "b", as.raw(x %in% TRUE), is.na(x))
  } else {
    convert_numbers(name, x)
  }
}

# Converts a data frame or a matrix, after its row names unless they only number the rows.
convert_table <- function(x) {
  column_names <- colnames(x)
  row_names <- if (is.data.frame(x)) attr(x, "row.names") else rownames(x)
  has_row_names <- is.character(row_names)
  columns <- lapply(seq_len(ncol(x)), function(index) {
    convert_column(if (is.data.frame(x)) x[[index]] else x[, index], column_names[index])
  })
  if (has_row_names) {
    columns <- c(list(convert_column(row_names, if (!is.null(column_names)) "")), columns)
  }
  columns
}
