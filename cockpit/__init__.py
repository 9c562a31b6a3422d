"""The web console. It reads through `runtime.console` and changes runs through `runtime.control`."""
