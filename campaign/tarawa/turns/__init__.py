"""The turn board: from the GM's options, through answers and casualties, to the forum post."""
