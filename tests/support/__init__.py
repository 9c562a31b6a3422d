"""The scripted model, and a factory to run it in."""
