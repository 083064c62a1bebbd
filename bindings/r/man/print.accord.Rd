\name{print.accord}
\alias{print.accord}
\alias{format.accord}
\alias{summary.accord}
\alias{print.summary.accord}
\alias{confint.accord}
\alias{as.data.frame.accord}
\title{Results of Accord}
\description{
An \code{accord} object is a list. \code{$estimate} is the leading coefficient, or the bias of
\code{accord_compare}; it is \code{NA} when undefined. The other elements are the keys of the
command's JSON report. With several variables or groups, \code{$estimate} is a named vector and
\code{$results} holds an \code{accord} object for each.
}
\usage{
\method{print}{accord}(x, ...)
\method{format}{accord}(x, ...)
\method{summary}{accord}(object, ...)
\method{confint}{accord}(object, parm, level = object$level,
        type = c("classical", "calibrated"), ...)
\method{as.data.frame}{accord}(x, row.names = NULL, optional = FALSE, ..., table = NULL)
}
\arguments{
\item{x, object}{A result.}
\item{parm}{Statistics, named as in \code{as.data.frame}; by default the leading one. With several
results, their names.}
\item{level}{It must be the level of the analysis, which has a \code{level} option.}
\item{type}{The interval to return.}
\item{table}{\code{"disagreements"} for the subjects to re-read, which needs
\code{disagreements = TRUE} in the analysis; or an array of the report, such as \code{"by_rater"} or
\code{"differences"}.}
\item{row.names, optional, \dots}{Ignored.}
}
\value{
\code{print} shows the text report and \code{format} returns it. \code{summary} returns the report
with its details. \code{confint} returns a matrix of limits. \code{as.data.frame} returns a row per
statistic or, with several results, a row per variable and group.
}
\examples{
knees <- read.csv(system.file("extdata", "knees.csv", package = "accord"))
result <- accord_kappa(knees, disagreements = TRUE)
result$estimate
result$coefficients$gwet$estimate
confint(result, c("fleiss", "gwet"), type = "calibrated")
as.data.frame(result, table = "by_rater")
head(as.data.frame(result, table = "disagreements"))
summary(result)
}
