# The options that write files.

get_report_format <- function(path) {
  formats <- c(
    txt = "text", json = "json", md = "markdown", markdown = "markdown", html = "html",
    htm = "html", csv = "csv"
  )
  extension <- tolower(tools::file_ext(path))
  if (nzchar(extension) && !extension %in% names(formats)) {
    suffixes <- toString(paste0(".", names(formats)))
    refuse("invalid_option", sprintf("`output` needs `format`, or a suffix among %s.", suffixes))
  }
  if (nzchar(extension)) formats[[extension]] else "text"
}

resolve_paths <- function(paths) {
  paths <- as.character(paths)
  directories <- normalizePath(dirname(paths), mustWork = FALSE)
  normalizePath(file.path(directories, basename(paths)), mustWork = FALSE)
}

# Returns the paths that `options` write, named by format. None may be among `input_paths`.
list_outputs <- function(options, input_paths) {
  formats <- c(
    output = NA, plot = "svg", disagreements = "disagreements", save_settings = "settings"
  )
  output_options <- options[intersect(names(formats), names(options))]
  paths <- vapply(Filter(is_path, output_options), as.character, "")
  if ("output" %in% names(paths)) {
    formats[["output"]] <- options[["format"]] %||% get_report_format(paths[["output"]])
  }
  if ("plot" %in% names(paths) && tolower(tools::file_ext(paths[["plot"]])) != "svg") {
    refuse("invalid_option", "`plot` must end in .svg.")
  }
  weights_path <- if (is_path(options[["weights"]])) options[["weights"]]
  used_paths <- c(unique(resolve_paths(c(input_paths, weights_path))), resolve_paths(paths))
  if (anyDuplicated(used_paths)) {
    refuse("conflicting_options", sprintf(
      "%s is an input or another output. Choose another name.",
      deparse1(used_paths[[anyDuplicated(used_paths)]])
    ))
  }
  stats::setNames(paths, formats[names(paths)])
}

write_outputs <- function(job, outputs) {
  reports <- lapply(names(outputs), function(format) {
    render_report(job, format) %||%
      refuse("invalid_option", sprintf("This analysis has no %s output.", format))
  })
  for (index in seq_along(outputs)) {
    writeBin(charToRaw(reports[[index]]), outputs[[index]])
  }
}
