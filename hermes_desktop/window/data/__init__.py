"""Dialogs for import, export, restore and deletion."""
