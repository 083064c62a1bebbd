# The library's diagnostics as R conditions.

refuse <- function(code, message, remedies = list(), ...) {
  stop(create_condition(code, message, remedies, ...))
}

create_condition <- function(code, message, remedies, ...) {
  lines <- vapply(remedies, deparse1, "")
  errorCondition(
    paste(c(message, lines), collapse = "\n    "),
    code = code, remedies = remedies, ..., class = c("accord_input_error", "accord_error")
  )
}

# Returns `message` with each `--name choice` written as an argument.
rewrite_option_names <- function(message) {
  known_options <- list_options()
  pattern <- "(?<![\\w-])--([a-z]+(?:-[a-z]+)*)( (\\w+(?:-\\w+)*))?"
  rewrite_token <- function(token) {
    parts <- regmatches(token, regexec(pattern, token, perl = TRUE))[[1L]]
    name <- get_argument_name(parts[[2L]])
    option <- known_options[[name]]
    if (is.null(option)) {
      token
    } else if (parts[[4L]] %in% option$choices) {
      sprintf("`%s = %s`", name, deparse1(decode_value(parts[[4L]], option)))
    } else {
      sprintf("`%s%s`%s", name, if (is.null(option$argument)) " = TRUE" else "", parts[[3L]])
    }
  }
  matches <- gregexpr(pattern, message, perl = TRUE)
  tokens <- regmatches(message, matches)[[1L]]
  regmatches(message, matches) <- list(vapply(tokens, rewrite_token, ""))
  message
}

# Returns the user's `call` with the changes of the library's `remedy`.
create_remedy <- function(remedy, options, call) {
  suggested_options <- decode_settings(remedy$settings)
  for (change in remedy$changes) {
    name <- if (is.null(change[["variable"]])) get_argument_name(change$option) else "for_"
    name <- sub("^matrix$", "weights", name)
    options[[name]] <- suggested_options[[name]]
  }
  words <- strsplit(remedy$command, " ", fixed = TRUE)[[1L]]
  arguments <- as.list(call)[-1L]
  is_data <- get_names(arguments) %in% c("", "data")
  data <- if (length(words) > 1L) list(words[[2L]]) else arguments[is_data]
  # do.call puts the data itself in the call, which would be too long to print.
  is_printable <- vapply(data, function(x) is.language(x) || is_path(x), NA)
  data[!is_printable] <- list(quote(data))
  as.call(c(as.name(paste0("accord_", words[[1L]])), data, options))
}

# Returns the condition for the library's JSON `error` in a `call` that had `options`.
create_error <- function(error, options, call) {
  create_condition(
    error$code,
    rewrite_option_names(error$message),
    lapply(error$remedies, create_remedy, options, call),
    source = error$source, line = error$line, column = error$column,
    option = if (!is.null(error$option)) get_argument_name(error$option)
  )
}
