"""What people write: Markdown, with a forum's BBCode understood. One parse gives HTML, BBCode and plain text."""
