"""Throwaway worlds, written through Fogline's own code."""
