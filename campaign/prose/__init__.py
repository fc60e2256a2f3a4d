"""People write Markdown, and a forum's BBCode is understood. One parse gives HTML, BBCode and plain text."""
