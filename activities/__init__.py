"""Temporal adapters over the crew, the gates and delivery."""
