SELECT * FROM _toolkit_passes
