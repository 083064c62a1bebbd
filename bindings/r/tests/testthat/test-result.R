test_that("methods read the report", {
  result <- accord_kappa(knees, coefficient = "gwet", level = 0.9, lang = "en")
  expected <- get_command_report("kappa", knees_path, "--level", "90")$coefficients$gwet
  expect_equal(result$estimate, expected$estimate)
  expect_equal(
    confint(result), rbind(gwet = c("5 %" = expected$ci_lower, "95 %" = expected$ci_upper))
  )
  expect_equal(confint(result, "gwet", type = "calibrated")[[1L]], expected$calibrated_lower)
  expect_error(confint(result, level = 0.95), "level = 0.95")
  expect_equal(subset(as.data.frame(result), statistic == "gwet")$se, expected$se)
  expect_equal(nrow(as.data.frame(result, table = "by_rater")), 3L)
  expect_output(print(result), "^Gwet")
  expect_output(print(summary(result)), "Specific agreement")
})

test_that("an undefined estimate is NA", {
  expect_identical(accord_kappa(rep("a", 3L), rep("a", 3L))$estimate, NA_real_)
})

test_that("a study has a result per variable and group, and can be saved", {
  result <- unserialize(serialize(run_study(by = "site", lang = "en"), NULL))
  nice <- subset(create_study(), site == "Nice")
  expected <- accord_icc(nice$size_A, nice$size_B)
  expect_equal(result$estimate[["size: Nice"]], expected$estimate)
  expect_equal(unname(confint(result, "size: Nice")), unname(confint(expected)))
  expect_equal(as.data.frame(result)$estimate, unname(result$estimate))
  expect_output(print(result$results$size), "ICC")
})

test_that("a plan gives its subjects", {
  plan <- accord_plan("icc", expect = 0.85, raters = 4, width = 0.2)
  expected <- get_command_report("plan", "icc", "--expect=0.85", "--raters=4", "--width=0.2")
  expect_same_report(plan, expected)
  expect_equal(plan$estimate, expected$subjects)
  expect_equal(nrow(as.data.frame(plan)), length(expected$choices))
})

test_that("disagreements keep labels as written", {
  ratings <- data.frame(
    item = c("=a", "b", "c", "d"), A = c("-", "+", "+", "-"), B = c("+", "+", "+", "-")
  )
  result <- accord_kappa(ratings, id = "item", columns = 2:3, disagreements = TRUE, lang = "fr")
  table <- as.data.frame(result, table = "disagreements")
  unlisted <- accord_kappa(ratings, id = "item", columns = 2:3)
  expect_error(as.data.frame(unlisted, table = "disagreements"), "disagreements = TRUE")
  expect_equal(unname(unlist(table[1:3])), c("=a", "-", "+"))
})
