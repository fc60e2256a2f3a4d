"""What an earlier release stored is converted here, once, by a migration or an import.

The rest of the code knows only today's shapes. A conversion names its keys as text and reads none of a game's structs,
so it does the same in every later release.
"""
