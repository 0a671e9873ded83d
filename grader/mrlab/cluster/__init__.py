"""Starting, stopping and examining the Compose cluster."""
