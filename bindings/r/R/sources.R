# The data arguments of a call as sources of a job.
#
# An input is a list of `sources` (named data frames, matrices or paths), the `paths` among them,
# and `default_options`, which the user's options replace.

is_path <- function(x) is.character(x) && length(x) == 1L && is.null(dim(x))

is_source <- function(x) is_path(x) || length(dim(x)) == 2L

is_ratings <- function(x) is.atomic(x) && !is.null(x) && length(dim(x)) < 2L && !is_path(x)

read_bytes <- function(path) {
  if (!is_path(path) || !utils::file_test("-f", path)) {
    refuse("system_failure", sprintf("There is no file %s.", deparse1(path)))
  }
  readBin(path, "raw", file.size(path))
}

# Each of `vectors` is a rater, whatever its values.
create_vector_input <- function(vectors) {
  if (length(unique(lengths(vectors))) > 1L) {
    refuse("unequal_lengths", sprintf(
      "The vectors must have equal lengths, not %s.", toString(lengths(vectors))
    ))
  }
  if (!all(nzchar(get_names(vectors)))) {
    names(vectors) <- paste0("y", seq_along(vectors))
  }
  list(
    sources = list(list2DF(vectors)),
    default_options = list(layout = "wide", columns = paste0("#", seq_along(vectors)))
  )
}

# Removes the totals of addmargins from `patterns`, whose last column holds the counts.
drop_margins <- function(patterns) {
  for (index in seq_len(ncol(patterns) - 1L)) {
    is_margin <- patterns[[index]] %in% "Sum"
    counts <- patterns[[ncol(patterns)]]
    if (sum(counts[is_margin]) == sum(counts[!is_margin])) {
      patterns <- patterns[!is_margin, ]
    }
  }
  patterns
}

# `counts` is a table with a dimension per rater.
create_table_input <- function(counts) {
  has_missing_level <- any(unlist(dimnames(counts)) %in% c(NA, ""))
  if (length(dim(counts)) == 2L && !has_missing_level) {
    return(list(sources = list(unclass(counts)), default_options = list(layout = "table")))
  }
  patterns <- drop_margins(as.data.frame(counts))
  positions <- paste0("#", seq_along(patterns))
  list(
    sources = list(patterns[patterns[[ncol(patterns)]] != 0, ]),
    default_options = list(
      layout = "wide", columns = utils::head(positions, -1L), count = utils::tail(positions, 1L)
    )
  )
}

# Returns the input for `data`, the list of a call's unnamed arguments.
create_input <- function(data) {
  if (length(data) == 1L && is.table(data[[1L]])) {
    return(create_table_input(data[[1L]]))
  }
  if (length(data) == 1L && is.list(data[[1L]]) && !is.data.frame(data[[1L]])) {
    data <- data[[1L]]
  }
  if (length(data) > 1L && all(vapply(data, is_ratings, NA))) {
    return(create_vector_input(data))
  }
  create_source_input(data)
}

create_source_input <- function(data) {
  if (!all(vapply(data, is_source, NA))) {
    refuse("invalid_input", paste(
      "`data` must be a data frame, a matrix, a table or a path, a list of these,",
      "or one vector per rater."
    ))
  }
  has_path <- vapply(data, is_path, NA)
  default_names <- sprintf("table %d", seq_along(data))
  default_names[has_path] <- unlist(data[has_path])
  names(data) <- ifelse(nzchar(get_names(data)), get_names(data), default_names)
  list(sources = data, paths = unlist(data[has_path]))
}

push_file <- function(job, path) {
  if (tolower(tools::file_ext(path)) %in% c("xlsx", "xls", "ods", "sav", "dta", "parquet")) {
    refuse("unsupported_format", sprintf(
      "A path must name a CSV or JSON file. Read %s into a data frame first.", deparse1(path)
    ))
  }
  bytes <- read_bytes(path)
  encoding <- .Call(c_get_option, job, "encoding")
  if (!is.null(encoding)) {
    text <- iconv(list(bytes), encoding, "UTF-8")
    if (is.na(text)) {
      refuse("invalid_encoding", sprintf("%s is not valid %s.", deparse1(path), encoding))
    }
    bytes <- charToRaw(text)
  }
  .Call(c_push_text, job, bytes)
}

# Returns FALSE once `job` has failed.
push_source <- function(job, source) {
  if (has_option(job, "sheet")) {
    refuse("conflicting_options", "`sheet` applies to workbooks. Pass each sheet as a data frame.")
  }
  if (is_path(source)) {
    return(push_file(job, source))
  }
  table <- if (is.data.frame(source) || is.matrix(source)) source else as.data.frame(source)
  .Call(c_push_column_list, job, convert_table(table))
}

push_sources <- function(job, sources) {
  for (index in seq_along(sources)) {
    if (length(sources) > 1L) {
      .Call(c_begin_source, job, convert_to_utf8(names(sources)[[index]]))
    }
    if (!push_source(job, sources[[index]])) {
      break
    }
  }
}
