"""This package says who the characters are: the sheet, its fields, and what each viewer sees of it."""
