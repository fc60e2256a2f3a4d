"""What the games say: pure rules, and the catalogs that admins edit."""
