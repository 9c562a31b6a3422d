"""Types and rules, with roles, templates and stacks as data. Nothing here runs a program or calls a service."""
