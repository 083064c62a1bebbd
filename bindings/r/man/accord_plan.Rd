\name{accord_plan}
\alias{accord_plan}
\title{Sample Size for an Agreement Study}
\description{
Gives the subjects needed for a confidence interval of a given \code{width}, or the width that a
number of \code{subjects} gives.
}
\usage{
accord_plan(analysis = c("kappa", "icc", "compare"), ...)
}
\arguments{
\item{analysis}{The analysis that the study will use.}
\item{\dots}{Options: \code{width} or \code{subjects}, \code{expect}, \code{raters},
\code{prevalence}, \code{weights} and others; see \link{accord_options}.}
}
\value{
An object of class \code{accord}. \code{$estimate} is the number of subjects, \code{$width} the
expected width, and \code{as.data.frame} lists other sizes.
}
\examples{
plan <- accord_plan("icc", expect = 0.85, raters = 4, width = 0.2)
plan$estimate
as.data.frame(plan)
}
