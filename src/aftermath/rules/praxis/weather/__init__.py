"""Heat and cold, and the frostbite that cold brings."""
