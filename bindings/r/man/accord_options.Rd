\name{accord_options}
\alias{accord_options}
\title{Options of Accord}
\description{
The options are those of the \command{accord} command, with underscores for hyphens. One that does
not apply to the analysis is refused, and \code{NULL} leaves one out.
}
\usage{
accord_options()
}
\section{Values of options}{
\tabular{ll}{
A list \tab \code{columns = c("A", "B")}; numbers are positions\cr
A flag \tab \code{complete_only = TRUE}\cr
Labels to merge \tab \code{recode = c(y = "yes", n = "no")}\cr
Rows to keep \tab \code{where = list(site = c("A", "B"))} or \code{where = "site!=C"}\cr
Your own weights \tab \code{weights =} a matrix\cr
Options of one variable \tab \code{for_ = list(pain = list(weights = "linear"))}\cr
Subjects to re-read \tab \code{disagreements = TRUE}, or a path
}
}
\value{A data frame with a row per option: its \code{argument}, \code{choices} and \code{help}.}
\examples{
accord_options()$argument

knees <- read.csv(system.file("extdata", "knees.csv", package = "accord"))
accord_kappa(
  knees, columns = c("reader.A", "reader.B"), recode = c(severe = "moderate"),
  coefficient = "gwet", level = 0.9
)$estimate
}
