"""What the site keeps track of for each browser: cookies, language, preferences and limits."""
