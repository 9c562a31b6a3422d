"""Git, working copies, the sandbox and toolchains."""
