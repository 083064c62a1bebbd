grades <- c("none", "mild", "moderate", "severe")
knees_path <- system.file("extdata", "knees.csv", package = "accord")
judges_path <- system.file("extdata", "judges.csv", package = "accord")
knees <- read.csv(knees_path, check.names = FALSE)
judges <- read.csv(judges_path, check.names = FALSE)

# Invented ratings of two variables by two raters.
create_study <- function() {
  set.seed(1)
  grade <- sample(0:3, 40, replace = TRUE)
  size <- rnorm(40, 30, 5)
  rate_grade <- function() pmin(3, pmax(0, grade + sample(c(-1, 0, 0, 0, 1), 40, replace = TRUE)))
  data.frame(
    patient = 101:140, site = c("Lyon, Sud", "Nice"),
    grade_A = rate_grade(), grade_B = rate_grade(),
    size_A = round(size + rnorm(40), 1), size_B = round(size + rnorm(40), 1)
  )
}

run_study <- function(...) {
  accord_study(create_study(), id = "patient", pattern = "{variable}_{rater}", ...)
}

get_environment_path <- function(name) {
  skip_if(Sys.getenv(name) == "", paste(name, "is not set"))
  Sys.getenv(name)
}

get_command_report <- function(...) {
  arguments <- shQuote(c(..., "--format", "json"))
  lines <- system2(get_environment_path("ACCORD_COMMAND"), arguments, stdout = TRUE)
  Encoding(lines) <- "UTF-8"
  jsonlite::parse_json(paste(lines, collapse = "\n"))
}

# `input` and `notes` describe the source, and so differ between a file and a data frame.
drop_source_keys <- function(report) {
  if (!is.list(report)) {
    return(report)
  }
  report[intersect(names(report), c("input", "notes"))] <- NULL
  lapply(report, drop_source_keys)
}

expect_same_report <- function(result, expected) {
  actual <- jsonlite::parse_json(attr(result, "json"))
  expect_equal(drop_source_keys(actual), drop_source_keys(expected), tolerance = 1e-9)
}
