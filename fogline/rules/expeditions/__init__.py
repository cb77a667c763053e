"""The rules for expeditions: plans, getting lost, timetables, vistas and reports.

The docstring of `fogline.commands.observe` explains how these fit together.
"""
