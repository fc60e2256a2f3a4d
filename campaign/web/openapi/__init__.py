"""The API as OpenAPI 3.1, made from the same declarations that check its requests."""
