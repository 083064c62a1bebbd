\name{accord_kappa}
\alias{accord_kappa}
\alias{accord_icc}
\alias{accord_compare}
\alias{accord_study}
\title{Measure How Well Raters Agree}
\description{
\code{accord_kappa} gives Cohen's or Fleiss's kappa and their family, for categories.
\code{accord_icc} gives the six intraclass correlations, for measurements.
\code{accord_compare} gives the bias and limits of agreement of measuring methods (Bland-Altman).
\code{accord_study} analyses every variable of a study, each by the analysis that suits its scale.
}
\usage{
accord_kappa(data, ...)
accord_icc(data, ...)
accord_compare(data, ...)
accord_study(data, ...)
}
\arguments{
\item{data}{A data frame or a matrix, with a row per subject or per rating; a \code{\link{table}}
of counts with a dimension per rater; the path of a CSV or JSON file; or the first rater's vector.
A list of data frames or paths is joined by \code{id}, and its names name the raters.}
\item{\dots}{Without a name, more vectors or tables. With a name, options; see
\link{accord_options}.}
}
\details{
\code{NA} and \code{NaN} are missing. An ordered factor gives the order of the categories, unused
levels included; other text needs \code{categories} for weights.

Data that could be read in two ways are refused with an error of class \code{accord_input_error}.
Its fields are \code{code}, \code{source}, \code{line}, \code{column}, \code{option} and
\code{remedies}, a list of up to three calls that settle it. Line 1 is the column names.

When only some variables of a study fail, each raises a warning of class
\code{accord_partial_result}.
}
\value{An object of class \code{accord}; see \code{\link{print.accord}}.}
\seealso{\code{\link{accord_plan}} for the sample size.}
\examples{
# Invented grades of 72 knees by three readers.
knees <- read.csv(system.file("extdata", "knees.csv", package = "accord"))
grades <- c("none", "mild", "moderate", "severe")
accord_kappa(knees, weights = "linear", categories = grades)

# Two vectors, or their table.
accord_kappa(knees$reader.A, knees$reader.B)$estimate
accord_kappa(as.table(matrix(c(20, 10, 5, 15), 2)))$estimate

# A refusal offers calls that work.
refusal <- tryCatch(accord_kappa(knees, weights = "linear"), accord_input_error = identity)
refusal$code

# The measurements of Shrout and Fleiss (1979).
judges <- read.csv(system.file("extdata", "judges.csv", package = "accord"))
confint(accord_icc(judges, model = 3))
as.data.frame(accord_compare(judges$judge.1, judges$judge.4, acceptable = 3))

# Two variables, each rated by A and B.
ratings <- data.frame(
  patient = 1:8,
  pain_A = c(0, 1, 2, 2, 1, 0, 3, 1), pain_B = c(0, 1, 2, 3, 1, 1, 3, 1),
  size_A = c(12.1, 15.4, 9.8, 20.2, 17.5, 11.3, 14.9, 18.8),
  size_B = c(12.6, 15.1, 10.3, 19.5, 18.2, 11.0, 15.6, 18.1)
)
study <- accord_study(
  ratings, id = "patient", pattern = "{variable}_{rater}",
  for_ = list(pain = list(weights = "linear"))
)
as.data.frame(study)
}
