"""Settings, the embedded server and the control API."""
