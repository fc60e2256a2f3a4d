"""These rules add fate points and saved games to Fallout PnP."""
