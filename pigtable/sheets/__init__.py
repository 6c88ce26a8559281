"""Printable score sheets, as PDF."""
