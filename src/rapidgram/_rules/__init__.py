"""What is accepted, and the errors for what is not. The kernels and the reference share these."""
