"""Importing and exporting. An import goes from `readers` through a scratch database into the state file."""
