testthat::test_check("accord")
