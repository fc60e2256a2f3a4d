"""Catalogs go to and from CSV, XLSX and JSON files."""
