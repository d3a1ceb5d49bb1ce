"""The operator's figures: counts for each day, kept up from the feed."""
