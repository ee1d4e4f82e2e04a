// `assert` is built in.
