"""The review desk: behind the review stage, a developer's request for an audit, and the `review` command."""
