"""Log anomalies: a score for each sample, and the mask that keeps the worst out of training."""
