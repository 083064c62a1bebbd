# Conversion between R arguments and the library's options.
#
# Settings are a named character vector: options and their values as a command line gives them.

get_argument_name <- function(option_name) {
  sub("^for$", "for_", chartr("-.", "__", option_name))
}

# The library's option table, by argument name.
list_options <- function() {
  options <- list()
  while (!is.null(option <- .Call(c_describe_option, length(options) + 1L))) {
    options[[get_argument_name(option$name)]] <- option
  }
  options[setdiff(names(options), c("help", "version"))]
}

accord_options <- function() {
  options <- list_options()
  data.frame(
    argument = names(options),
    choices = vapply(options, function(option) toString(option$choices), ""),
    help = vapply(options, function(option) rewrite_option_names(option$help), ""),
    row.names = NULL
  )
}

# Drops the NULL `options`, spells the names with underscores, and refuses an unknown name.
normalize_options <- function(options) {
  options <- Filter(Negate(is.null), as.list(options))
  names(options) <- get_argument_name(get_names(options))
  known_names <- names(list_options())
  for (name in setdiff(names(options), known_names)) {
    closest_name <- known_names[[which.min(utils::adist(name, known_names))]]
    refuse(
      "unknown_option",
      sprintf("There is no option `%s`. Did you mean `%s`?", name, closest_name)
    )
  }
  options
}

format_labels <- function(values) {
  if (is.list(values)) {
    return(vapply(values, format_labels, "", USE.NAMES = FALSE))
  }
  if (is.logical(values)) {
    return(ifelse(is.na(values), "NA", tolower(values)))
  }
  if (is.double(values) && !is.object(values)) {
    return(sprintf("%.15g", values))
  }
  convert_to_utf8(paste(values))
}

join_items <- function(items) {
  labels <- format_labels(items)
  needs_quotes <- grepl("[,;\"\r\n]", labels)
  labels[needs_quotes] <- sprintf("\"%s\"", gsub("\"", "\"\"", labels[needs_quotes], fixed = TRUE))
  paste(labels, collapse = ",")
}

split_items <- function(text) {
  scan(text = text, what = "", sep = ",", quote = "\"", na.strings = NULL, quiet = TRUE)
}

encode_weights <- function(value, option) {
  if (length(dim(value)) == 2L) {
    value <- as.matrix(value)
    rows <- c(if (!is.null(colnames(value))) join_items(colnames(value)),
              apply(value, 1L, join_items))
    return(c(matrix = paste0(rows, "\n", collapse = "")))
  }
  if (is_path(value) && !value %in% option$choices && file.exists(value)) {
    return(c(matrix = rawToChar(read_bytes(value))))
  }
  c(weights = join_items(value))
}

encode_conditions <- function(value) {
  columns <- get_names(value)
  conditions <- vapply(seq_along(value), function(index) {
    if (nzchar(columns[[index]])) {
      paste0(format_labels(columns[[index]]), "=", join_items(value[[index]]))
    } else {
      format_labels(value[[index]])
    }
  }, "")
  stats::setNames(conditions, rep("where", length(conditions)))
}

encode_per_variable <- function(value) {
  if (!is.list(value) || !all(nzchar(get_names(value)), vapply(value, is.list, NA))) {
    refuse("invalid_option", paste(
      "`for_` must list options by variable, as in list(pain = list(weights = \"linear\"))."
    ))
  }
  unlist(lapply(seq_along(value), function(index) {
    c("for" = names(value)[[index]], encode_options(normalize_options(value[[index]])))
  }))
}

encode_value <- function(value, option) {
  is_switch <- isTRUE(value) || isFALSE(value)
  if (is.null(option$argument) && is_switch) {
    ifelse(value, "", "no")
  } else if ("yes" %in% option$choices && is_switch) {
    ifelse(value, "yes", "no")
  } else if (option$name == "recode" && !is.null(names(value))) {
    join_items(paste0(format_labels(names(value)), "=", format_labels(value)))
  } else if (length(value) == 1L && !is.list(value)) {
    format_labels(value)
  } else {
    join_items(value)
  }
}

# Returns the settings for the normalized `options`, with the per-variable ones last.
encode_options <- function(options) {
  known_options <- list_options()
  options <- options[order(get_names(options) == "for_")]
  unlist(lapply(seq_along(options), function(index) {
    value <- options[[index]]
    option <- known_options[[names(options)[[index]]]]
    if (option$name == "settings" || (option$name == "disagreements" && isFALSE(value))) {
      return(NULL)
    }
    switch(option$name,
      weights = encode_weights(value, option),
      where = encode_conditions(value),
      "for" = encode_per_variable(value),
      stats::setNames(encode_value(value, option), option$name)
    )
  }))
}

# Returns the R value that encode_value turns into `text`.
decode_value <- function(text, option) {
  if (is.null(option$argument) || ("yes" %in% option$choices && text %in% c("yes", "no"))) {
    return(text != "no")
  }
  if (grepl(",", option$argument, fixed = TRUE) && option$name != "where") {
    items <- split_items(text)
    if (length(items) > 1L && join_items(items) == text) {
      return(items)
    }
  }
  text
}

# Returns the arguments for the `settings` of a remedy.
decode_settings <- function(settings) {
  known_options <- list_options()
  add_setting <- function(options, setting) {
    name <- get_argument_name(setting$option)
    if (name == "matrix") {
      options$weights <- unname(as.matrix(utils::read.csv(text = setting$value, header = FALSE)))
    } else if (name == "where") {
      options$where <- c(options[["where"]], setting$value)
    } else if (name %in% names(known_options)) {
      options[[name]] <- decode_value(setting$value, known_options[[name]])
    }
    options
  }
  options <- list()
  for (setting in settings) {
    variable <- setting[["variable"]]
    if (is.null(variable)) {
      options <- add_setting(options, setting)
    } else {
      per_variable <- options[["for_"]] %||% list()
      per_variable[[variable]] <- add_setting(per_variable[[variable]] %||% list(), setting)
      options$for_ <- per_variable
    }
  }
  options
}
