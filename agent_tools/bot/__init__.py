"""A profile as a Telegram bot. It needs the extra `telegram`."""
