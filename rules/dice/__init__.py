"""This package reads dice notation, rolls dice and works out exact odds."""
