"""Every floor stands on these: the `Game` contract, a table's state, who is looking, queries, hosts and links."""
