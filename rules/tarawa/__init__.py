"""Tarawa is a d100 game about a squad of marines in a three-day battle."""
