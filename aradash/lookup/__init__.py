"""All that touches the network. Nothing here runs unless the user asks for it."""
