"""The programs behind every generated file."""
