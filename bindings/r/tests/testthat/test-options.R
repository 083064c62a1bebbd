test_that("native values match the command line", {
  path <- tempfile(fileext = ".csv")
  write.csv(create_study(), path, row.names = FALSE)
  get_expected <- function(...) {
    get_command_report("study", path, "--id", "patient", "--pattern", "{variable}_{rater}", ...)
  }
  expect_same_report(
    run_study(where = list(site = "Lyon, Sud"), level = 0.9, complete_only = TRUE, by = NULL),
    get_expected("--where", "site=\"Lyon, Sud\"", "--level", "90", "--complete-only")
  )
  settings_path <- tempfile()
  result <- run_study(
    for_ = list(grade = list(weights = "linear", recode = c("3" = 2)), size = list(model = 3)),
    by = "site", save_settings = settings_path
  )
  expect_same_report(result, get_expected(
    "--by", "site", "--for", "grade", "--weights", "linear", "--recode", "3=2",
    "--for", "size", "--model", "3"
  ))
  expect_same_report(result, get_command_report("study", path, "--settings", settings_path))
  expect_equal(accord_study(create_study(), settings = settings_path), result)
})

test_that("a matrix gives the weights", {
  penalties <- abs(outer(1:4, 1:4, "-"))
  expected <- accord_kappa(knees, weights = "linear", categories = grades)$estimate
  expect_equal(accord_kappa(knees, weights = penalties, categories = grades)$estimate, expected)
  dimnames(penalties) <- list(grades, grades)
  expect_equal(accord_kappa(knees, weights = penalties)$estimate, expected)
})

test_that("messages name options as arguments", {
  expect_error(accord_kappa(knees, weight = "linear"), "Did you mean `weights`")
  expect_error(accord_kappa(knees, error_ratio = 2), "`error_ratio`")
})

test_that("remedies are calls that work", {
  ratings <- create_study()
  refusal <- expect_error(accord_kappa(ratings, level = 0.9), class = "accord_input_error")
  expect_gt(length(refusal$remedies), 0L)
  for (remedy in refusal$remedies) {
    expect_match(conditionMessage(refusal), deparse1(remedy), fixed = TRUE)
    expect_equal(eval(remedy)$level, 0.9)
  }
})

test_that("fail_under raises an error that holds the result", {
  counts <- matrix(c(20, 10, 5, 15), 2L)
  expect_equal(accord_kappa(counts, fail_under = 0.3)$estimate, 0.4)
  failure <- expect_error(accord_kappa(counts, fail_under = 0.5), class = "accord_threshold_error")
  expect_equal(failure$result$estimate, 0.4)
})

test_that("a failed variable warns and keeps the others", {
  expect_warning(
    result <- run_study(for_ = list(grade = list(categories = 0:1))),
    class = "accord_partial_result"
  )
  expect_equal(is.na(result$estimate), c(grade = TRUE, size = FALSE))
  expect_equal(is.na(as.data.frame(result)$error), c(FALSE, TRUE))
})

test_that("outputs are written, but never over an input", {
  paths <- tempfile(fileext = c(".csv", ".json", ".svg"))
  file.copy(knees_path, paths[[1L]])
  result <- accord_kappa(paths[[1L]], output = paths[[2L]], plot = paths[[3L]])
  expect_same_report(result, jsonlite::read_json(paths[[2L]]))
  expect_match(paste(readLines(paths[[3L]]), collapse = ""), "<svg")
  expect_error(accord_kappa(paths[[1L]], disagreements = paths[[1L]]), "is an input")
  expect_equal(readLines(paths[[1L]]), readLines(knees_path))
})
