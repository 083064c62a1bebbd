# The class "accord": the JSON report as a list, with its text reports as attributes. It holds no
# pointer, so it can be saved. Its methods read the report and compute nothing.

estimate_keys <- c(
  "estimate", "se", "ci_lower", "ci_upper", "calibrated_lower", "calibrated_upper", "p_value"
)

# Returns the estimates of `report` that are not in an array, by name.
find_estimates <- function(report, prefix = "") {
  estimates <- list()
  for (key in names(report)) {
    value <- report[[key]]
    if (is.list(value) && "estimate" %in% names(value)) {
      estimates[[paste0(prefix, key)]] <- value
    } else if (is.list(value) && key != "results") {
      key_prefix <- if (!key %in% c("coefficients", "forms")) paste0(key, ".")
      estimates <- c(estimates, find_estimates(value, paste0(prefix, key_prefix)))
    }
  }
  estimates
}

get_numbers <- function(estimates, key) {
  vapply(estimates, function(estimate) as.numeric(estimate[[key]] %||% NA), 0)
}

get_texts <- function(items, key) {
  vapply(items, function(item) item[[key]] %||% NA_character_, "", USE.NAMES = FALSE)
}

get_leading_name <- function(report) report[["lead"]] %||% "bias"

# Returns a list of the leading estimate of `report`, or of that of each of its results.
get_leading_estimates <- function(report) {
  if (!is.null(report[["results"]])) {
    return(lapply(report[["results"]], function(part) get_leading_estimates(part)[[1L]]))
  }
  name <- get_leading_name(report)
  stats::setNames(list(find_estimates(report)[[name]]), name)
}

is_plan <- function(report) startsWith(report[["command"]] %||% "", "plan")

has_option <- function(job, name) !is.null(.Call(c_get_option, job, name))

# Adds the leading estimate, the text reports and the `json` of the selected result of `job` to
# `report`.
wrap_report <- function(job, report, json, has_details) {
  estimates <- get_leading_estimates(report)
  estimate <- if (is_plan(report)) report$subjects else get_numbers(estimates, "estimate")
  if (is.null(report[["results"]])) {
    estimate <- unname(estimate)
  }
  texts <- vapply(c(has_details, TRUE), function(details) {
    .Call(c_set_option, job, "details", if (details) "" else "no")
    render_report(job, "text") %||% paste0(report$error$message, "\n")
  }, "")
  structure(
    c(list(estimate = estimate), report),
    class = "accord", text = texts[[1L]], details = texts[[2L]],
    json = json,
    disagreements = if (has_option(job, "disagreements")) render_report(job, "disagreements-json")
  )
}

create_result <- function(job) {
  json <- render_report(job, "json")
  report <- parse_report(json)
  has_details <- has_option(job, "details")
  parts <- report[["results"]]
  if (!is.null(parts)) {
    report$results <- lapply(seq_along(parts), function(position) {
      .Call(c_select_result, job, position)
      wrap_report(job, parts[[position]], render_report(job, "json"), has_details)
    })
    names(report$results) <- vapply(parts, function(part) {
      paste(c(part[["variable"]], part[["group"]]) %||% "all", collapse = ": ")
    }, "")
    .Call(c_select_result, job, 0L)
  }
  wrap_report(job, report, json, has_details)
}

format.accord <- function(x, ...) attr(x, "text")

print.accord <- function(x, ...) {
  cat(format(x))
  invisible(x)
}

summary.accord <- function(object, ...) structure(attr(object, "details"), class = "summary.accord")

print.summary.accord <- function(x, ...) {
  cat(x)
  invisible(x)
}

confint.accord <- function(object, parm, level = object$level,
                           type = c("classical", "calibrated"), ...) {
  if (is_plan(object)) {
    stop("a plan has no confidence interval; its expected width is `$width`")
  }
  computed_level <- object[["level"]] %||% unlist(lapply(object$results, `[[`, "level"))[[1L]]
  if (!missing(level) && !isTRUE(all.equal(level, computed_level))) {
    stop(sprintf("the level is %s; pass `level = %s` to the analysis", computed_level, level))
  }
  estimates <- get_leading_estimates(object)
  if (!missing(parm)) {
    estimates <- if (is.null(object[["results"]])) find_estimates(object) else estimates
    if (anyNA(names(estimates[parm]))) {
      stop("`parm` must be among: ", toString(names(estimates)))
    }
    estimates <- estimates[parm]
  }
  keys <- paste0(if (match.arg(type) == "classical") "ci" else "calibrated", c("_lower", "_upper"))
  limits <- cbind(get_numbers(estimates, keys[[1L]]), get_numbers(estimates, keys[[2L]]))
  colnames(limits) <- paste(signif(50 * (1 + c(-1, 1) * computed_level), 6L), "%")
  limits
}

tabulate_estimates <- function(statistics, estimates) {
  numbers <- lapply(stats::setNames(nm = estimate_keys), get_numbers, estimates = unname(estimates))
  data.frame(statistic = statistics, numbers, band = get_texts(estimates, "band"))
}

tabulate_results <- function(report) {
  parts <- unname(report$results)
  errors <- get_texts(lapply(parts, `[[`, "error"), "message")
  statistics <- ifelse(is.na(errors), vapply(parts, get_leading_name, ""), NA)
  data.frame(
    lapply(stats::setNames(nm = c("variable", "group", "analysis")), get_texts, items = parts),
    subjects = get_numbers(parts, "subjects"),
    tabulate_estimates(statistics, get_leading_estimates(report)),
    error = errors
  )
}

tabulate_disagreements <- function(json) {
  if (is.null(json)) {
    stop("`table = \"disagreements\"` needs `disagreements = TRUE` in the analysis")
  }
  table <- jsonlite::parse_json(json)
  columns <- lapply(seq_along(table$columns), function(index) {
    unlist(lapply(table$rows, function(row) row[[index]] %||% NA)) %||% character()
  })
  list2DF(stats::setNames(columns, unlist(table$columns)))
}

tabulate_array <- function(json, path) {
  items <- jsonlite::parse_json(json, TRUE, flatten = TRUE)
  for (key in strsplit(path, ".", fixed = TRUE)[[1L]]) {
    items <- items[[key]] %||% stop(sprintf("this result has no table \"%s\"", path))
  }
  as.data.frame(items)
}

as.data.frame.accord <- function(x, row.names = NULL, # nolint: object_name_linter.
                                 optional = FALSE, ..., table = NULL) {
  if (identical(table, "disagreements")) {
    tabulate_disagreements(attr(x, "disagreements"))
  } else if (!is.null(table) || is_plan(x)) {
    tabulate_array(attr(x, "json"), table %||% "choices")
  } else if (!is.null(x[["results"]])) {
    tabulate_results(x)
  } else {
    estimates <- find_estimates(x)
    tabulate_estimates(names(estimates), estimates)
  }
}
