"""Every command of the window, declared once. Keys, menus, the palette and the shortcut sheet derive from these."""
