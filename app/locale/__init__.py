"""The gettext catalogues, and the command that keeps them up to date."""
