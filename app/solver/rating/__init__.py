"""How hard a deal is for a person, judged by simple players."""
