# The peers in R. Usage: Rscript peers.R lme4|irr|replicates|mcr FILE
# Prints the estimate, then the seconds that it took once the package was loaded.
arguments <- commandArgs(trailingOnly = TRUE)

estimate_with_lme4 <- function(path) {
  wide <- data.table::fread(path)
  wide$subject <- factor(seq_len(nrow(wide)))
  long <- data.table::melt(wide, id.vars = "subject", variable.name = "rater", na.rm = TRUE)
  fit <- lmer(value ~ 1 + (1 | subject) + (1 | rater), long,
              control = lmerControl(calc.derivs = FALSE))
  variances <- as.data.frame(VarCorr(fit))
  variances$vcov[variances$grp == "subject"] / sum(variances$vcov)
}

estimate_with_irr <- function(path) {
  icc(read.csv(path, colClasses = "numeric"), model = "twoway", type = "agreement")$value
}

estimate_with_replicates <- function(path) {
  fit <- lmer(value ~ 1 + (1 | subject) + (1 | rater) + (1 | subject:rater),
              data.table::fread(path, stringsAsFactors = TRUE),
              control = lmerControl(calc.derivs = FALSE))
  variances <- as.data.frame(VarCorr(fit))
  variances$vcov[variances$grp == "subject"] / sum(variances$vcov)
}

estimate_with_mcr <- function(path) {
  pairs <- data.table::fread(path)
  fit <- mcreg(pairs$rater2, pairs$rater1, method.reg = "PaBa", method.ci = "analytical",
               slope.measure = "tangent")
  getCoefficients(fit)["Slope", "EST"]
}

package <- if (arguments[1] == "replicates") "lme4" else arguments[1]
if (package != "irr") invisible(loadNamespace("data.table"))
suppressPackageStartupMessages(library(package, character.only = TRUE))
estimate <- get(paste0("estimate_with_", arguments[1]))
start <- Sys.time()
value <- estimate(arguments[2])
cat(sprintf("%.17g %.6f\n", value, as.numeric(Sys.time() - start, units = "secs")))
