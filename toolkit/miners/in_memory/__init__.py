"""The miners that run in the compiled kernels, on all the baskets or on chunks of them."""
