"""One module for each command, with `configure(parser, t, method)` and `run(options, terminal)`."""
