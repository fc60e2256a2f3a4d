"""The API is described in OpenAPI 3.1, from the same declarations that check its requests."""
