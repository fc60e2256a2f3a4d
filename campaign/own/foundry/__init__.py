"""Foundry's PbtA system has a sheet in TOML and items in JSON or YAML. Here they become rules and catalog rows."""
