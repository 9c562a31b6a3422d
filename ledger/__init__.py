"""The SQL record of runs, model replies, spend and the feed."""
