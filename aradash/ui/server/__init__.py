"""Starting the server, guarding it, and keeping its visitors apart."""
