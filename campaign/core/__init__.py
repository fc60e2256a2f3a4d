"""What every floor stands on: the `Game` contract, a table's state, who is looking, queries, hosts and links."""
