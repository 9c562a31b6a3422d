"""The chain of roles, written for each peer. These modules run in the peers' own environments."""
