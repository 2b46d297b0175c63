"""The players' pages, served on the local network. Only `server`, `handlers` and `pages` import Tornado."""
