"""Tables, characters and logs as files."""
