"""Tables, characters and logs are written to files and read from them."""
