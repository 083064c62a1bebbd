# The exported functions, and the job that each runs.

accord_kappa <- function(data, ...) run_command("kappa", list(data, ...), sys.call())

accord_icc <- function(data, ...) run_command("icc", list(data, ...), sys.call())

accord_compare <- function(data, ...) run_command("compare", list(data, ...), sys.call())

accord_study <- function(data, ...) run_command("study", list(data, ...), sys.call())

accord_plan <- function(analysis = c("kappa", "icc", "compare"), ...) {
  run_command(paste("plan", match.arg(analysis)), list(...), sys.call())
}

# Unnamed `arguments` are data and named ones are options. `call` is the user's, for remedies.
run_command <- function(command, arguments, call) {
  is_option <- nzchar(get_names(arguments))
  options <- normalize_options(arguments[is_option])
  input <- create_input(arguments[!is_option])
  outputs <- list_outputs(options, input$paths)

  job <- .Call(c_create_job)
  on.exit(.Call(c_free_job, job))
  configure_job(job, command, options, input$default_options)
  push_sources(job, input$sources)
  if (!.Call(c_finish_job, job)) {
    stop(create_error(parse_report(render_report(job, "error")), options, call))
  }
  write_outputs(job, outputs)
  result <- create_result(job)
  signal_outcome(job, result)
  result
}

get_default_language <- function() {
  locales <- c(Sys.getenv(c("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")), "en")
  language <- sub("[_.@:-].*", "", locales[nzchar(locales)][[1L]])
  if (language %in% c("fr", "es")) language else "en"
}

apply_settings <- function(job, settings) {
  for (index in seq_along(settings)) {
    .Call(c_set_option, job, names(settings)[[index]], convert_to_utf8(settings[[index]]))
  }
}

# A failure is left in `job`, and reported when it finishes.
configure_job <- function(job, command, options, default_options) {
  apply_settings(job, c(lang = options[["lang"]] %||% get_default_language()))
  .Call(c_set_command, job, command)
  apply_settings(job, encode_options(default_options))
  if (!is.null(options[["settings"]])) {
    .Call(c_load_settings, job, read_bytes(options[["settings"]]))
  }
  apply_settings(job, encode_options(options))
}

signal_outcome <- function(job, result) {
  for (part in result[["results"]]) {
    if (!is.null(part[["error"]])) {
      text <- paste0(part[["variable"]], ": ", rewrite_option_names(part$error$message))
      warning(warningCondition(text, class = "accord_partial_result"))
    }
  }
  if (.Call(c_is_below_threshold, job)) {
    threshold <- .Call(c_get_option, job, "fail-under")
    text <- paste("a leading estimate is undefined or below fail_under =", threshold)
    stop(errorCondition(text, result = result, class = c("accord_threshold_error", "accord_error")))
  }
}

render_report <- function(job, format) .Call(c_render_report, job, format)

parse_report <- function(json) {
  jsonlite::parse_json(json, TRUE, simplifyDataFrame = FALSE, simplifyMatrix = FALSE)
}

get_names <- function(x) names(x) %||% character(length(x))

`%||%` <- function(x, default) if (is.null(x)) default else x
