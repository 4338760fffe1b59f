SELECT * FROM _toolkit_run
