"""Catalogs as CSV, XLSX and JSON files."""
