test_that("data frames, matrices and paths match the command", {
  expected <- get_command_report("kappa", knees_path)
  expect_same_report(accord_kappa(knees), expected)
  expect_same_report(accord_kappa(knees_path), expected)
  expect_same_report(accord_kappa(as.matrix(knees)), expected)
  expect_same_report(accord_kappa(type.convert(knees, as.is = FALSE)), expected)
  expect_same_report(accord_icc(judges), get_command_report("icc", judges_path))
  expect_same_report(accord_compare(judges), get_command_report("compare", judges_path))
})

test_that("a matrix without names gives the ICC of Shrout and Fleiss", {
  ratings <- unname(as.matrix(judges[paste("judge", 1:4)]))
  expect_equal(round(accord_icc(ratings)$estimate, 2L), 0.29)
})

test_that("vectors and their tables agree", {
  first <- c(rep(c("yes", "yes", "no", "no"), c(20, 5, 10, 15)), NA)
  second <- c(rep(c("yes", "no", "yes", "no"), c(20, 5, 10, 15)), "no")
  expect_equal(accord_kappa(first, second)$estimate, 0.4)
  expect_equal(accord_kappa(first == "yes", second == "yes")$estimate, 0.4)
  expect_equal(accord_kappa(first == "yes", as.numeric(second == "yes"))$estimate, 0.4)
  expect_equal(accord_kappa(table(first, second))$estimate, 0.4)
  expect_equal(accord_kappa(table(first, second, useNA = "always"))$estimate, 0.4)
  expect_equal(accord_kappa(addmargins(table(first, second)))$estimate, 0.4)
  expect_equal(accord_kappa(addmargins(table(first, second, useNA = "always")))$estimate, 0.4)
  expect_equal(accord_kappa(matrix(c(20, 10, 5, 15), 2L))$estimate, 0.4)
  expect_equal(accord_kappa(table(knees[2:3]))$estimate, accord_kappa(knees[2:3])$estimate)
  complete <- knees[rowSums(knees == "") == 0, -1L]
  expect_equal(accord_kappa(table(complete))$estimate, accord_kappa(complete)$estimate)
})

test_that("NA and NaN are missing", {
  for (missing_value in list(NA_integer_, NA_real_, NaN, NA_character_)) {
    result <- accord_kappa(c(0L, 0L, 1L, 1L, 1L, missing_value), c(0, 1, 1, 1, 0, 0))
    expect_equal(c(result$subjects, result$estimate), c(5, 1 / 6))
  }
})

test_that("only an ordered factor gives the scale, with its unused levels", {
  levels <- append(grades, "unused", 2L)
  expect_error(
    accord_kappa(list2DF(lapply(knees[-1L], factor, levels)), weights = "linear"),
    class = "accord_input_error"
  )
  expect_same_report(
    accord_kappa(cbind(knees[1L], lapply(knees[-1L], ordered, levels)), weights = "linear"),
    get_command_report(
      "kappa", knees_path, "--weights", "linear", "--categories", paste(levels, collapse = ",")
    )
  )
})

test_that("data frames are joined by identifier", {
  set.seed(2)
  frames <- lapply(knees[-1L], function(grade) {
    data.frame(day = as.Date("2024-01-01") + knees$patient, grade)[sample(nrow(knees)), ]
  })
  expect_equal(accord_kappa(frames, id = "day")$estimate, accord_kappa(knees)$estimate)
})

test_that("labels are folded in any encoding", {
  first <- c(iconv("\u00c9t\u00e9", "UTF-8", "latin1"), "hiver", "e\u0301te\u0301")
  result <- accord_kappa(first, c("\u00e9t\u00e9", "Hiver", "\u00c9T\u00c9"))
  expect_equal(c(length(result$categories), result$estimate), c(2, 1))
})

test_that("a list column matters only if it is used", {
  frame <- cbind(knees, spans = I(as.list(knees$patient)))
  expect_equal(accord_kappa(frame)$estimate, accord_kappa(knees)$estimate)
  expect_error(accord_kappa(frame, columns = 2:5), class = "accord_input_error")
})

test_that("bad data are refused", {
  expect_error(accord_kappa(1:3, 1:4), "equal lengths", class = "accord_input_error")
  expect_error(accord_kappa(1:3), class = "accord_input_error")
  expect_error(accord_kappa(NULL), class = "accord_input_error")
  expect_error(accord_kappa(data.frame()), class = "accord_input_error")
  expect_error(accord_kappa(tempfile()), "no file", class = "accord_input_error")
})
