"""Reports: state in, plain data or text out."""
