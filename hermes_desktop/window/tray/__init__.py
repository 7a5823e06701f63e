"""The tray icon and desktop notifications."""
