"""Writes that touch several rows, one transaction each."""
