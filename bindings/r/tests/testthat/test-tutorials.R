read_source <- function(path) {
  if (!endsWith(path, ".csv")) {
    return(path)
  }
  read_table <- if (grepl(";", readLines(path, 1L))) read.csv2 else read.csv
  read_table(path, check.names = FALSE, encoding = "UTF-8")
}

run_case <- function(case) {
  options <- list()
  for (setting in case$settings) {
    option <- stats::setNames(setting[2L], chartr("-", "_", setting[[1L]]))
    if (is.null(setting[[3L]])) {
      options <- c(options, option)
    } else {
      options[["for_"]][[setting[[3L]]]] <- c(options[["for_"]][[setting[[3L]]]], option)
    }
  }
  paths <- as.character(case$paths)
  sources <- stats::setNames(lapply(paths, read_source), tools::file_path_sans_ext(basename(paths)))
  data <- if (length(paths)) list(sources) else case$command[2L]
  do.call(paste0("accord_", case$command[[1L]]), c(data, options))
}

test_that("data frames reproduce the tutorials", {
  cases <- jsonlite::read_json(get_environment_path("ACCORD_TUTORIAL_CASES"))
  expect_gt(length(cases), 5L)
  for (case in cases) {
    if (is.null(case$expected)) {
      expect_error(run_case(case), class = "accord_input_error")
    } else {
      expect_same_report(run_case(case), case$expected)
    }
  }
})
